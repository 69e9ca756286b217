// Takes the `import` and `export` declarations out of a source, and lists what they said.
import type {
	AnyNode,
	ExportDefaultDeclaration,
	ExportNamedDeclaration,
	Identifier,
	ImportDeclaration,
	Literal,
} from "acorn";
import type { Edits } from "./edits";

export interface Import {
	specifier: string;
	line: number;
	/** Each becomes a local name or an export. Without a `name`, it is the whole namespace. */
	names: { name?: string; as: string; isExported: boolean }[];
	exportsAll: boolean;
}

export interface Export {
	name: string;
	local: string;
}

const EXPORT_DEFAULT = /^export(?:\s|\/\*[\s\S]*?\*\/|\/\/.*)*?default/;

const nameOf = (node: Identifier | Literal): string => (node.type === "Identifier" ? node.name : String(node.value));

/** The variables that a pattern or a declaration binds or assigns. */
export function namesBoundBy(node: AnyNode | null | undefined): string[] {
	switch (node?.type) {
		case "Identifier":
			return [node.name];
		case "ObjectPattern":
			return node.properties.flatMap((member) => namesBoundBy(member.type === "Property" ? member.value : member));
		case "ArrayPattern":
			return node.elements.flatMap(namesBoundBy);
		case "RestElement":
			return namesBoundBy(node.argument);
		case "AssignmentPattern":
			return namesBoundBy(node.left);
		case "VariableDeclaration":
			return node.declarations.flatMap(({ id }) => namesBoundBy(id));
		case "FunctionDeclaration":
		case "ClassDeclaration":
			return namesBoundBy(node.id);
		default:
			return [];
	}
}

function importedNames({ specifiers }: ImportDeclaration): Import["names"] {
	return specifiers.map((specifier) => {
		const local = { as: specifier.local.name, isExported: false };
		if (specifier.type === "ImportNamespaceSpecifier") return local;
		return { ...local, name: specifier.type === "ImportSpecifier" ? nameOf(specifier.imported) : "default" };
	});
}

/** What a statement asks of another module, if anything. */
export function importIn(node: AnyNode): Import | undefined {
	const from = (source: Literal, names: Import["names"], exportsAll = false): Import => ({
		specifier: String(source.value),
		line: node.loc?.start.line ?? 1,
		names,
		exportsAll,
	});
	if (node.type === "ImportDeclaration") return from(node.source, importedNames(node));
	if (node.type === "ExportAllDeclaration") {
		return node.exported
			? from(node.source, [{ as: nameOf(node.exported), isExported: true }])
			: from(node.source, [], true);
	}
	if (node.type !== "ExportNamedDeclaration" || !node.source) return undefined;
	return from(
		node.source,
		node.specifiers.map(({ local, exported }) => ({ name: nameOf(local), as: nameOf(exported), isExported: true })),
	);
}

function takeNamedExports(node: ExportNamedDeclaration, edits: Edits): Export[] {
	if (node.declaration) {
		edits.replace(node.start, node.declaration.start, ";");
		return namesBoundBy(node.declaration).map((name) => ({ name, local: name }));
	}
	edits.replace(node.start, node.end, ";");
	return node.specifiers.map(({ local, exported }) => ({ name: nameOf(exported), local: nameOf(local) }));
}

function takeDefaultExport(node: ExportDefaultDeclaration, edits: Edits, freeName: string): Export {
	const { declaration } = node;
	const isDeclaration = declaration.type === "FunctionDeclaration" || declaration.type === "ClassDeclaration";
	if (isDeclaration && declaration.id) {
		edits.replace(node.start, declaration.start, ";");
		return { name: "default", local: declaration.id.name };
	}
	// The value's own start would leave out its parentheses. As a member, an unnamed function is named "default".
	const keywords = EXPORT_DEFAULT.exec(edits.source.slice(node.start, declaration.start))?.[0] ?? "";
	edits.replace(node.start, node.start + keywords.length, `;const ${freeName} = {default:`);
	edits.closeStatement(node.end, "}.default");
	return { name: "default", local: freeName };
}

export function takeModuleSyntax(
	statements: AnyNode[],
	edits: Edits,
	freeName: string,
): { imports: Import[]; exports: Export[] } {
	const imports: Import[] = [];
	const exports: Export[] = [];
	for (const node of statements) {
		const request = importIn(node);
		if (request) {
			imports.push(request);
			edits.replace(node.start, node.end, ";");
		} else if (node.type === "ExportNamedDeclaration") {
			exports.push(...takeNamedExports(node, edits));
		} else if (node.type === "ExportDefaultDeclaration") {
			exports.push(takeDefaultExport(node, edits, freeName));
		}
	}
	return { imports, exports };
}
