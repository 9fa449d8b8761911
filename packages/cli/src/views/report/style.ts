import { html, type Markup } from './markup.ts';

export const STYLE: Markup = html`
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2128; --soft: #5b6572; --line: #dde1e6;
  --good: #1a7f45; --bad: #c9302c; --warn: #9a6400; --busy: #1f66d0 }
@media (prefers-color-scheme: dark) { :root { --page: #0f1217; --card: #181d24; --ink: #e4e8ee; --soft: #97a2b0; --line: #2c333d;
  --good: #4cc27e; --bad: #ff7b74; --warn: #e3b341; --busy: #6cabff } }
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 68rem; padding: 2rem 1rem 4rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; --tone: var(--soft) }
h1 { margin: 0; font-size: 1.5rem }
h2 { margin: 2rem 0 .6rem; font-size: 1.05rem }
a { color: inherit; text-decoration: none }
a:hover { text-decoration: underline }
p { margin: .4rem 0 }
p, dt, th, .time { color: var(--soft) }
dd, dl, pre { margin: 0 }
pre { font: 13px/1.5 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap }
.succeeded, .added { --tone: var(--good) }
.failed, .error, .removed { --tone: var(--bad) }
.partial, .interrupted, .stalled, .retry, .failover, .warning { --tone: var(--warn) }
.running, .reply, .hunk { --tone: var(--busy) }
.badge { padding: .15em .7em; border-radius: 1em; color: var(--tone); font-size: .8rem; font-weight: 600; white-space: nowrap;
  vertical-align: middle; background: color-mix(in srgb, var(--tone) 12%, transparent) }
.card, .figures div, details { background: var(--card); border: 1px solid var(--line); border-radius: 8px; padding: .7rem 1rem }
pre.card { max-height: 32rem; overflow: auto }
pre.failed { border-left: 4px solid var(--tone) }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: .6rem; margin-top: 1.2rem }
.figures dt, th, .time, .legend { font-size: .8rem }
.figures dd { font-size: 1.3rem; font-weight: 600 }
.lane { display: grid; grid-template-columns: minmax(0, 14rem) 1fr 5rem; gap: 0 .8rem; align-items: center; padding: .15rem 0 }
.lane a { overflow: hidden; text-overflow: ellipsis; white-space: pre }
.lane svg { width: 100%; height: 18px; overflow: visible }
.time { text-align: right; white-space: nowrap }
rect { fill: var(--tone) }
rect.track { fill: var(--page) }
circle { fill: var(--card); stroke: var(--ink); stroke-width: 1.5 }
circle.failover { fill: var(--ink); stroke: var(--card) }
line { stroke: var(--ink); stroke-dasharray: 3 2 }
.scroll { overflow-x: auto; padding-block: .3rem }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .35rem .5rem; text-align: left; vertical-align: top; min-width: 7rem }
td { border-top: 1px solid var(--line) }
.figure { text-align: right; white-space: nowrap; min-width: 0 }
details { margin: .4rem 0 }
details:has(:target) { border-color: var(--busy) }
summary { cursor: pointer; font-weight: 600 }
.facts { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1rem; margin: .8rem 0; scroll-margin-top: 4rem }
.passage { margin: .6rem 0; padding-left: .8rem; border-left: 3px solid var(--tone) }
.passage b { color: var(--tone); font-size: .8rem }
.passage pre { max-height: 24rem; overflow: auto }
.diff { margin-top: .6rem }
.diff span { display: block; color: var(--tone); background: color-mix(in srgb, var(--tone) 10%, transparent) }
@media (max-width: 40rem) { table { font-size: .8rem } th, td { min-width: 6rem } .scroll { padding-inline: .3rem }
  .lane { grid-template-columns: minmax(0, 1fr) auto } .lane svg { grid-row: 2; grid-column: 1 / -1 } }
`;
