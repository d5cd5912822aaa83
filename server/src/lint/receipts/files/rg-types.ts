import { Void } from '../void';

const JS = '*.{js,jsx,vue,cjs,mjs}';
const TS = '*.{ts,tsx,cts,mts}';
const MARKDOWN = '*.{markdown,md,mdown,mdwn,mkd,mkdn,mdx}';

const TYPES = new Map(
  Object.entries({
    c: '*.[chH]{,.in} *.cats',
    cpp: '*.{[ChH],cc,[ch]pp,[ch]xx,hh}{,.in} *.inl',
    cs: '*.cs',
    csharp: '*.cs',
    css: '*.{css,scss}',
    csv: '*.csv',
    go: '*.go',
    html: '*.{htm,html,ejs}',
    java: '*.{java,jsp,jspx,properties}',
    js: JS,
    json: '*.{json,sarif} composer.lock',
    kotlin: '*.{kt,kts}',
    less: '*.less',
    markdown: MARKDOWN,
    md: MARKDOWN,
    php: '*.{php,php3,php4,php5,php7,php8,pht,phtml}',
    po: '*.po',
    py: '*.{py,pyi}',
    python: '*.{py,pyi}',
    ruby: '*.{rb,rbw,gemspec} Gemfile Rakefile config.ru .irbrc',
    rust: '*.rs',
    sass: '*.{sass,scss}',
    sh: '*.{sh,bash,bashrc,csh,cshrc,ksh,kshrc,tcsh,zsh} {.,}{bashrc,bash_login,bash_logout,bash_profile,profile,zshrc,zshenv,zlogin,zlogout,zprofile} .{login,logout,cshrc,kshrc,tcshrc}',
    sql: '*.{sql,psql}',
    svg: '*.svg',
    swift: '*.swift',
    toml: '*.toml Cargo.lock',
    ts: TS,
    twig: '*.twig',
    txt: '*.txt',
    typescript: TS,
    xml: '*.{xml,xml.dist,dtd,xsl,xslt,xsd,xjb,rng,sch,xhtml}',
    yaml: '*.{yaml,yml}',
  }),
);

/** The file names of a type given to `rg -t`. */
export function globsOfType(type: string): string[] {
  const globs = TYPES.get(type);
  if (!globs) throw new Void(`The file type "${type}" is not known. Use -g '*.${type}' instead.`);
  return globs.split(' ');
}
