import { page, pageCount } from './pages.js';

const orders = ['apples', 'bread', 'cheese', 'dates', 'eggs'];

for (let number = 1; number <= pageCount(orders.length, 2); number++) {
  console.log(`Page ${number}: ${page(orders, number, 2).join(', ')}`);
}
