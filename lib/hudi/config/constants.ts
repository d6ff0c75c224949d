import recorded from './recorded/constants.json';

const BY_OWNER = new Map(Object.entries(recorded).map(([owner, texts]) => [owner, new Map(Object.entries(texts))]));

/** Jobs import these whole, and then use a constant by its bare name. */
const USUAL_OWNERS = ['DataSourceWriteOptions', 'HoodieWriteConfig', 'KeyGeneratorOptions', 'HoodieIndexConfig'];

/** The key or value that a constant of Hudi's stands for. A bare name is sought in the classes that a file imports. */
export function hudiConstant(name: string, owner: string | undefined, imported: string[]): string | undefined {
  const textIn = (candidate: string): string | undefined => {
    const texts = BY_OWNER.get(candidate);
    // Most of the old _OPT_KEY names are methods, which return the key of the constant without the suffix.
    return (
      texts?.get(name) ?? texts?.get(name.replace(/_OPT_KEY$/, '')) ?? texts?.get(name.replace(/_OPT_KEY$/, '_NAME'))
    );
  };
  const owners = owner ? [owner] : [...imported, ...USUAL_OWNERS];
  return owners.map(textIn).find((text) => text !== undefined);
}
