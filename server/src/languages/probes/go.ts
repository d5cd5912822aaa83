import { LOG_VARIABLE, type Probing } from './probe';

const STATEMENT = /^(?!empty_)\w+_statement$|^(short_)?var_declaration$/;
const HOLDS_STATEMENTS = /^(block|\w+_case)$/;

export const goProbing: Probing = {
  call: (id, { name }) => `${name}(${id})`,
  wrap: ({ type, field, parent }, call) =>
    STATEMENT.test(type) && field === undefined && HOLDS_STATEMENTS.test(parent?.type ?? '') ? [`${call};`] : undefined,
  install(root, call, { log, name }, source) {
    const helper = `
var ${name}_seen ${name}_sync.Map
func init() { ${call} }
func ${name}(id int) {
	if _, seen := ${name}_seen.LoadOrStore(id, 0); seen { return }
	path := ${name}_os.Getenv("${LOG_VARIABLE}")
	if path == "" { path = ${JSON.stringify(log)} }
	log, err := ${name}_os.OpenFile(path, ${name}_os.O_WRONLY|${name}_os.O_APPEND, 0)
	if err != nil { panic(err) }
	${name}_fmt.Fprintf(log, "%d \\n", id)
	log.Close()
}
`;
    const imports = ['fmt', 'os', 'sync'].map((one) => `; import ${name}_${one} "${one}"`).join('');
    return [
      { at: root.children.find(({ type }) => type === 'package_clause')?.end ?? 0, text: imports },
      { at: source.length, text: helper },
    ];
  },
  inert: /^(type_declaration|import_declaration|package_clause)$/,
};
