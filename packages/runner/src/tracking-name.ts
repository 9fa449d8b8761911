const ADJECTIVES: readonly string[] =
  'amber bold brisk calm clever eager fleet gentle jolly keen lively merry nimble plucky quiet rapid sturdy swift tidy witty'.split(
    ' ',
  );
const ANIMALS: readonly string[] =
  'badger crane falcon ferret finch gecko heron ibex koala lemur lynx marten newt otter panda quail raven stoat tapir wren'.split(
    ' ',
  );

const pick = (words: readonly string[]): string | undefined => words[Math.floor(Math.random() * words.length)];

export function trackingName(): string {
  return `${pick(ADJECTIVES)}-${pick(ANIMALS)}`;
}
