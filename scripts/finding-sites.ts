import ts from 'typescript';
import { severityOf, type Change } from '../lib/review/changes/change';

export interface Site {
  id: string;
  file: string;
  severities: string[];
  /** With … where the user's own names and numbers go. Empty if the code puts all of it together. */
  message: string;
}

const KEBAB = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;
const SEVERITIES = ['error', 'warning', 'info'];
const MESSAGE_NAMES = ['message', 'problem', 'fault', 'harm', 'text', 'says', 'why'];
const SENTENCE = /^[A-Z…].{20,}\.$/;
const GAP = '…';

/** Reads the places where a finding is made: a literal in an `id` field, parameter or labelled tuple. */
export class FindingSites {
  private readonly checker: ts.TypeChecker;

  constructor(program: ts.Program) {
    this.checker = program.getTypeChecker();
  }

  in(source: ts.SourceFile): Site[] {
    const sites: Site[] = [];
    const visit = (node: ts.Node): void => {
      const parts = this.namedParts(node);
      const ids = this.literalsOf(parts.get('id')).filter((id) => KEBAB.test(id));
      if (ids.length > 0 && !parts.has('label') && !parts.has('title')) {
        const severities = this.severitiesOf(node, parts);
        const message =
          this.textOf(MESSAGE_NAMES.map((name) => parts.get(name)).find(Boolean)) || this.sentenceNear(node);
        sites.push(...ids.map((id) => ({ id, file: source.fileName, severities, message })));
      }
      ts.forEachChild(node, visit);
    };
    visit(source);
    return sites;
  }

  /** An object's fields, a call's arguments or a tuple's items, by name. */
  private namedParts(node: ts.Node): Map<string, ts.Node> {
    if (ts.isObjectLiteralExpression(node)) {
      return new Map(
        node.properties.map((field) => [
          field.name?.getText() ?? '',
          ts.isPropertyAssignment(field) ? field.initializer : field,
        ]),
      );
    }
    const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
    const items = isCall ? (node.arguments ?? []) : ts.isArrayLiteralExpression(node) ? node.elements : [];
    if (
      !items.some((item) => ts.isConditionalExpression(item) || (ts.isStringLiteral(item) && item.text.includes('-')))
    )
      return new Map();
    const tuple = (): ts.TupleType | undefined =>
      (this.checker.getContextualType(node as ts.Expression) as ts.TupleTypeReference | undefined)?.target;
    const names = isCall
      ? this.checker.getResolvedSignature(node)?.parameters.map(({ name }) => name)
      : tuple()?.labeledElementDeclarations?.map((label) => label?.name.getText());
    return new Map(items.map((item, at) => [names?.[at] ?? '', item]));
  }

  private literalsOf(node: ts.Node | undefined): string[] {
    if (!node) return [];
    if (ts.isConditionalExpression(node))
      return [node.whenTrue, node.whenFalse].flatMap((side) => this.literalsOf(side));
    if (ts.isTemplateExpression(node) && node.templateSpans.length === 1) {
      const [{ expression, literal }] = node.templateSpans as unknown as [ts.TemplateSpan];
      return this.literalsOf(expression).map((middle) => node.head.text + middle + literal.text);
    }
    const type = this.checker.getTypeAtLocation(node);
    return (type.isUnion() ? type.types : [type]).flatMap((member) => (member.isStringLiteral() ? [member.value] : []));
  }

  /** Stated here, or by the helper's name or body, or else in the helper's file. */
  private severitiesOf(node: ts.Node, parts: Map<string, ts.Node>): string[] {
    const own = this.literalsOf(parts.get('severity'));
    const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
    const helper = isCall ? this.checker.getResolvedSignature(node)?.declaration : undefined;
    const named = isCall ? this.namedBy(node.expression) : [];
    const found = [
      own,
      named,
      this.ofChange(node, parts),
      this.thrown(node),
      helper && this.statedIn(helper),
      this.statedIn(helper?.getSourceFile() ?? node.getSourceFile()),
      this.raisedWithId(node.getSourceFile()),
    ];
    const severities = found.find((each) => each?.length) ?? [];
    return SEVERITIES.filter((severity) => severities.includes(severity));
  }

  /** By a helper's name, or by those of the helpers that a variable chooses between. */
  private namedBy(callee: ts.Node): string[] {
    const named = this.symbolOf(callee)?.valueDeclaration;
    const declaration = named && ts.isBindingElement(named) ? named.parent.parent : named;
    const value = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
    const text = (value && ts.isConditionalExpression(value) ? value : callee).getText();
    return (text.replace(/\bwarn$/, 'warning').match(/\w+/g) ?? []).filter((word) => SEVERITIES.includes(word));
  }

  /** A change's severity follows from what it needs, which is said beside its id or later in the same function. */
  private ofChange(node: ts.Node, parts: Map<string, ts.Node>): string[] {
    if (!parts.has('needs') && !(parts.has('spot') && ts.isObjectLiteralExpression(node))) return [];
    const within = (part: ts.Node): string[] => {
      const fields = this.namedParts(part);
      const damages = fields.has('damages') ? [true, fields.get('damages')!.getText() === 'true'] : [false];
      const own = (this.literalsOf(fields.get('needs')) as Change['needs'][]).flatMap((needs) =>
        damages.map((each) => severityOf({ needs, damages: each })),
      );
      return [...own, ...part.getChildren().flatMap(within)];
    };
    return within(parts.has('needs') ? node : (ts.findAncestor(node, ts.isFunctionLike) ?? node));
  }

  /** For a row of a table of faults: how the file raises a finding whose id it takes from that table. */
  private raisedWithId(node: ts.Node): string[] {
    const own = ts.isCallExpression(node) && node.arguments[0]?.getText() === 'id' ? this.namedBy(node.expression) : [];
    return [...own, ...node.getChildren().flatMap((child) => this.raisedWithId(child))];
  }

  private statedIn(node: ts.Node): string[] {
    if (ts.isPropertyAssignment(node) && node.name.getText() === 'severity') return this.literalsOf(node.initializer);
    return [...this.thrown(node), ...node.getChildren().flatMap((child) => this.statedIn(child))];
  }

  private thrown(node: ts.Node): string[] {
    return ts.isNewExpression(node) && this.checker.getTypeAtLocation(node).getProperty('stack') ? ['error'] : [];
  }

  /** For a message that is chosen among several: the first sentence in the same declaration. */
  private sentenceNear(node: ts.Node): string {
    const first = (within: ts.Node): string | undefined => {
      const text = ts.isStringLiteralLike(within) || ts.isTemplateExpression(within) ? this.textOf(within) : '';
      return SENTENCE.test(text) ? text : ts.forEachChild(within, first);
    };
    return first(ts.findAncestor(node, ({ parent }) => ts.isSourceFile(parent))!) ?? '';
  }

  private textOf(node: ts.Node | undefined): string {
    if (!node) return '';
    if (ts.isStringLiteralLike(node)) return node.text;
    if (ts.isParenthesizedExpression(node)) return this.textOf(node.expression);
    if (ts.isConditionalExpression(node)) return this.textOf(node.whenTrue) || this.textOf(node.whenFalse);
    if (ts.isArrowFunction(node)) return this.textOf(node.body);
    if (ts.isCallExpression(node) && ts.isIdentifier(node.expression)) return this.sentenceFrom(node);
    if (ts.isTemplateExpression(node)) {
      const spans = node.templateSpans.map(
        ({ expression, literal }) => (this.textOf(expression) || GAP) + literal.text,
      );
      return node.head.text + spans.join('');
    }
    if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken)
      return (this.textOf(node.left) || GAP) + (this.textOf(node.right) || GAP);
    const declaration = this.symbolOf(node)?.valueDeclaration;
    return declaration && ts.isVariableDeclaration(declaration) ? this.textOf(declaration.initializer) : '';
  }

  /** What a function of the same file returns, if that is a whole sentence. */
  private sentenceFrom(call: ts.CallExpression): string {
    const callee = this.symbolOf(call.expression)?.valueDeclaration;
    const isMessage = ts.isVariableDeclaration(call.parent) || ts.isPropertyAssignment(call.parent);
    const wanted = isMessage && (call.parent as ts.NamedDeclaration).name!.getText() === 'message';
    return wanted && callee?.getSourceFile() === call.getSourceFile() ? this.sentenceNear(callee) : '';
  }

  private symbolOf(node: ts.Node): ts.Symbol | undefined {
    if (ts.isShorthandPropertyAssignment(node)) return this.checker.getShorthandAssignmentValueSymbol(node);
    return ts.isIdentifier(node) ? this.checker.getSymbolAtLocation(node) : undefined;
  }
}
