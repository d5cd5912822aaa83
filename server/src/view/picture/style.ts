/** In the editor the colours are its theme's. A saved page follows the system. */
export const STYLE = `
:root { color-scheme: light dark; }
body {
  --paper: var(--vscode-editor-background, light-dark(#fff, #1b1d21));
  --ink: var(--vscode-editor-foreground, light-dark(#1f2328, #dfe2e6));
  --quiet: color-mix(in srgb, var(--ink) 76%, var(--paper));
  --faint: color-mix(in srgb, var(--ink) 34%, var(--paper));
  --line: var(--vscode-contrastBorder, color-mix(in srgb, var(--ink) 16%, var(--paper)));
  --tint: color-mix(in srgb, var(--ink) 5%, var(--paper));
  --link: var(--vscode-textLink-foreground, light-dark(#0b62c4, #6cb2ff));
  --green: light-dark(#1a7f37, #57c078);
  --red: light-dark(#c92a2a, #ff7b72);
  --amber: light-dark(#946200, #e3b341);
  --mono: var(--vscode-editor-font-family, ui-monospace, monospace);
  margin: 0; padding: 0; background: var(--paper); color: var(--ink);
  font: var(--vscode-font-size, 14px)/1.5 var(--vscode-font-family, system-ui, sans-serif);
}
:root:has(.vscode-dark, .vscode-high-contrast) { color-scheme: dark; }
:root:has(.vscode-light, .vscode-high-contrast-light) { color-scheme: light; }
body.vscode-high-contrast, body.vscode-high-contrast-light { --quiet: var(--ink); --faint: color-mix(in srgb, var(--ink) 60%, var(--paper)); --tint: var(--paper); }
* { box-sizing: border-box; }
main { max-width: 1040px; margin: 0 auto; padding: 20px 24px 64px; overflow-wrap: anywhere; }
h1, h2, h3, p, ol, ul, pre, figure { margin: 0; padding: 0; }
ol, ul { list-style: none; }
h1 { font-size: 1.6em; font-weight: 600; line-height: 1.25; }
h2 { font-size: 1.1em; font-weight: 600; margin-bottom: 8px; }
h3 { font-size: 1em; font-weight: 600; }
section { margin-top: 24px; }
a, .link { color: var(--link); }
code { font: 0.93em var(--mono); color: inherit; background: none; padding: 0; }
pre { font: 0.92em/1.45 var(--mono); white-space: pre-wrap; max-height: 16em; overflow: auto; padding: 8px 12px; background: var(--tint); border: 1px solid var(--line); border-radius: 4px; }
:focus-visible { outline: 2px solid var(--vscode-focusBorder, var(--link)); outline-offset: 2px; }
.prose { white-space: pre-line; }
.quiet, .facts, .notice { color: var(--quiet); }
.spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
.clear { --aspect: var(--green); }
.failed { --aspect: var(--red); }
.held { --aspect: var(--amber); }
.judging { --aspect: var(--link); }
.ahead { --aspect: var(--faint); }
.not-applicable { --aspect: color-mix(in srgb, var(--ink) 55%, var(--paper)); }

.buttons:not(:has(button)) { margin: 0; }
.facts, .buttons { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 16px; margin-top: 8px; }
.buttons { gap: 6px; margin-top: 12px; }
.notice { margin-top: 6px; font-style: italic; }
.status { display: inline-flex; align-items: center; gap: 6px; padding: 2px 11px 2px 5px; border: 1px solid var(--aspect); border-radius: 99px; color: var(--ink); font-weight: 600; background: color-mix(in srgb, var(--aspect) 12%, transparent); }
button { font: inherit; cursor: pointer; }
.primary, .secondary { padding: 3px 11px; border-radius: 4px; border: 1px solid var(--line); color: var(--ink); background: var(--tint); }
.primary { color: var(--vscode-button-foreground); background: var(--vscode-button-background); border-color: var(--vscode-button-border, transparent); }
.primary:hover { background: var(--vscode-button-hoverBackground); }
.secondary:hover { border-color: var(--quiet); }
.link { border: 0; padding: 0; background: none; text-align: left; text-decoration: underline; text-decoration-color: color-mix(in srgb, currentColor 45%, transparent); text-underline-offset: 2px; }

.callout { margin-top: 16px; padding: 12px 16px 14px; border: 1px solid var(--line); border-left: 4px solid var(--aspect); border-radius: 4px; background: color-mix(in srgb, var(--aspect) 6%, transparent); }
.callout h2 span { font-weight: 400; }
.options { margin-top: 10px; }
.options li { display: grid; grid-template-columns: auto 1fr auto; gap: 10px; align-items: baseline; padding: 7px 0; border-top: 1px solid var(--line); }
.number { width: 22px; height: 22px; border: 1px solid var(--faint); border-radius: 50%; font-size: 11px; font-weight: 600; line-height: 20px; text-align: center; }
.findings > li + li, .findings pre { margin-top: 6px; }

.track, .gates { display: flex; flex-wrap: wrap; }
.track { gap: 20px 6px; }
.block { flex: 1 1 auto; display: flex; flex-direction: column; min-width: 96px; }
.gates { order: -1; row-gap: 10px; }
.gate { flex: 1 0 51px; position: relative; display: flex; flex-direction: column; align-items: center; }
.name { font-size: 10.5px; color: var(--quiet); white-space: nowrap; text-decoration: none; }
a.name { color: var(--ink); }
a.name::after { content: ''; position: absolute; inset: 0; z-index: 1; }
a.name:hover { color: var(--link); text-decoration: underline; }
.rail { --steel: var(--faint); position: relative; align-self: stretch; height: 13px; background: linear-gradient(transparent 2px, var(--steel) 0 4px, transparent 0 9px, var(--steel) 0 11px, transparent 0), linear-gradient(90deg, transparent 3px, var(--sleeper, var(--line)) 0 6px, transparent 0) 0 0 / 9px 100% fixed; }
.passed .rail { --steel: var(--quiet); --sleeper: var(--faint); }
.caption { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 8px; padding: 5px 0 0; contain: inline-size; }
.caption > :not(h3) { font-size: 0.88em; }
[aria-current=step] h3 { color: var(--link); text-decoration: underline 2px; text-underline-offset: 4px; }
.back, .return h3 span { color: var(--amber); text-decoration: none; }
.train { position: absolute; bottom: 4px; left: 0; width: 40px; fill: var(--link); stroke: var(--paper); stroke-width: 2; paint-order: stroke; overflow: visible; }
.train .window { fill: var(--paper); stroke: none; }
.signal { width: 48px; height: 46px; }
.lamp { width: 16px; height: 16px; vertical-align: -3px; flex: none; }
.signal circle, .lamp circle, .arm { fill: var(--aspect); }
.sign { fill: none; stroke: var(--paper); stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round; }
.post { stroke: var(--faint); stroke-width: 2; }
.band { stroke: var(--paper); stroke-width: 2; }
.clear .arm { transform: rotate(-48deg); }
.ahead circle, .ahead .arm { fill: var(--paper); stroke: var(--aspect); stroke-width: 1.2; }
.ahead .band, .not-applicable .arm { display: none; }
@media (prefers-reduced-motion: no-preference) {
  body:not(.vscode-reduce-motion) .judging .sign { animation: turn 1s steps(12) infinite; }
}
@keyframes turn { to { transform: rotate(1turn); } }

.item { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 10px; padding: 12px 0; border-top: 1px solid var(--line); }
.unproved { padding: 8px 0; }
.unproved .lamp { margin-top: 2px; }
.unproved pre { margin-top: 4px; padding: 4px 10px; }
.variants { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 8px; }
.variants details { display: contents; }
.variants details[open]::details-content { order: 1; width: 100%; }
.variants details:not([open])::details-content { display: none; }
summary { display: flex; align-items: center; gap: 6px; padding: 3px 10px 3px 6px; border: 1px solid var(--line); border-radius: 4px; cursor: pointer; color: var(--quiet); }
summary b { color: var(--ink); font-weight: 600; }
[open] > summary { border-color: var(--link); box-shadow: inset 0 -2px var(--link); }
.capture p { display: flex; justify-content: space-between; gap: 12px; margin: 2px 0 4px; font-size: 0.92em; }
figure + figure { margin-top: 12px; }
img { display: block; max-width: 100%; max-height: 560px; border: 1px solid var(--line); border-radius: 4px; }
.return { padding: 10px 0; border-top: 1px solid var(--line); }
table { width: 100%; border-collapse: collapse; }
tbody { border-top: 1px solid var(--line); }
th, td { padding: 4px 16px 4px 0; text-align: left; vertical-align: baseline; }
th { width: 1%; font-weight: 400; white-space: nowrap; }
:is(tr, .return):focus { outline: 2px solid var(--link); outline-offset: 0; }
@media (forced-colors: active) {
  body { --paper: Canvas; --ink: CanvasText; --link: LinkText; --faint: GrayText; --green: CanvasText; --red: CanvasText; --amber: CanvasText; }
  .rail { forced-color-adjust: none; }
}
`;
