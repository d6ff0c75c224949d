/** `spark` covers Hive too. */
export type Dialect = 'mysql' | 'postgres' | 'sqlserver' | 'oracle' | 'spark' | 'flink' | 'standard';

/** Each sign that is present counts once, and a dump's own banner settles it. */
const SIGNS: Record<Exclude<Dialect, 'standard'>, RegExp[]> = {
  flink: [/\bWITH\s*\(\s*'/i, /'connector'\s*=/i, /\bNOT ENFORCED\b/i, /\bWATERMARK FOR\b/i, /\b(?:ROW|MULTISET)\s*</i],
  spark: [
    /[\w`]\s+STRING\b/i,
    /\b(?:ARRAY|MAP|STRUCT)\s*</i,
    /\bSTORED AS\b|\bROW FORMAT\b|\bTBLPROPERTIES\b|\)\s*USING\s+(?!BTREE|HASH|INDEX)\w/i,
  ],
  mysql: [
    /\bENGINE\s*=|\bAUTO_INCREMENT\b|\/\*!\d|\bCHARSET\b/i,
    /\bUNSIGNED\b|\b(?:TINY|MEDIUM|LONG)(?:TEXT|BLOB)\b|INT\(\d+\)|\bMEDIUMINT\b|[\w`] ENUM\s*\('/i,
    /`\w+`/,
  ],
  oracle: [
    /\bN?VARCHAR2\b/i,
    /[\w"]\s+NUMBER\s*(?:[(,)]|NOT\b|PRIMARY\b)/i,
    /\bPCTFREE\b|\bNULL ENABLE\b|\bBINARY_(?:FLOAT|DOUBLE)\b/i,
  ],
  sqlserver: [
    /^GO\s*$/im,
    /\[[A-Za-z_][\w ]*\][\s.(]/,
    /\bIDENTITY\s*\(\s*\d|\(MAX\)|\b(?:NON)?CLUSTERED\s*\(/i,
    /\b(?:DATETIME2|DATETIMEOFFSET|UNIQUEIDENTIFIER|NVARCHAR|dbo)\b/i,
  ],
  postgres: [
    /::\w|\bnextval\(|\bOWNER TO\b|\$\w*\$/i,
    /\s(?:BIGSERIAL|SERIAL|TIMESTAMPTZ|JSONB|BYTEA|UUID)\s*(?:[,)]|NOT\b|PRIMARY\b|DEFAULT\b)|\w\[\]/i,
    /\bcharacter varying\b|\bwithout time zone\b|\bpublic\./i,
  ],
};
const BANNERS: [Dialect, RegExp][] = [
  ['mysql', /^-- (?:MySQL|MariaDB|phpMyAdmin SQL) dump/im],
  ['postgres', /^-- PostgreSQL database/m],
];

/** The same word is another type in another database (FLOAT, DATE, TIMESTAMP), and a backslash another thing. */
export function recogniseDialect(script: string): Dialect {
  const banner = BANNERS.find(([, pattern]) => pattern.test(script.slice(0, 1000)));
  if (banner) return banner[0];
  const code = script.replace(/--.*|\bCOMMENT\s*=?\s*'[^'\n]*'/gi, '');
  const scored = Object.entries(SIGNS).map(([dialect, signs]) => ({
    dialect: dialect as Dialect,
    score: signs.filter((sign) => sign.test(code)).length,
  }));
  const { dialect, score } = scored.sort((a, b) => b.score - a.score)[0]!;
  // Flink shares Spark's types, so one sign of its own is enough.
  if (dialect === 'spark' && SIGNS.flink.some((sign) => sign.test(code))) return 'flink';
  return score > 0 ? dialect : 'standard';
}
