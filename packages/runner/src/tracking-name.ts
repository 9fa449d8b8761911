const ADJECTIVES: readonly string[] =
  'amber bold brisk calm clever eager fleet gentle jolly keen lively merry nimble plucky quiet rapid sturdy swift tidy witty'.split(
    ' ',
  );
const ANIMALS: readonly string[] =
  'badger crane falcon ferret finch gecko heron ibex koala lemur lynx marten newt otter panda quail raven stoat tapir wren'.split(
    ' ',
  );
const PAIRS: number = ADJECTIVES.length * ANIMALS.length;
/** Coprime to the number of pairs, so that the walk visits each once. */
const STRIDE = 63;

/** A name for each step of a run, by its position, given the first if it has one. No two are alike. */
export function trackingNames(first?: string): (position: number) => string {
  const [adjective = '', animal = ''] = first?.split('-') ?? [];
  const known = ADJECTIVES.indexOf(adjective) * ANIMALS.length + ANIMALS.indexOf(animal);
  const start = known >= 0 ? known : Math.floor(Math.random() * PAIRS);
  return (position) => {
    const pair = (start + position * STRIDE) % PAIRS;
    const round = position < PAIRS ? '' : `-${Math.floor(position / PAIRS) + 1}`;
    return `${ADJECTIVES[Math.floor(pair / ANIMALS.length)]}-${ANIMALS[pair % ANIMALS.length]}${round}`;
  };
}
