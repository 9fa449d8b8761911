/** How many pages it takes to show `total` items. */
export function pageCount(total, pageSize) {
  return Math.floor(total / pageSize);
}

/** The items on one page. The first page is 1. */
export function page(items, number, pageSize) {
  return items.slice((number - 1) * pageSize, number * pageSize);
}
