import type { Finding } from '../../schema/findings';
import { parseType } from '../../schema/type-text';
import { MAX_DECIMAL_PRECISION, type DataType } from '../../schema/types';
import type { Dialect } from './dialect';
import type { TypeSyntax } from './type-syntax';

/** Spark's type, then the names that map to it. */
type Names = Record<string, string>;

const COMMON: Names = {
  boolean: 'boolean,bool',
  tinyint: 'tinyint,byte,int1',
  smallint: 'smallint,short,int2,smallserial,serial2,year',
  int: 'int,integer,int4,mediumint,serial,serial4',
  bigint: 'bigint,long,int8,int64,bigserial,serial8,oid,xid',
  float: 'float4,real,binary_float',
  double: 'double,double precision,float8,float64,binary_double',
  'decimal(19,4)': 'money',
  'decimal(10,4)': 'smallmoney',
  date: 'date',
  timestamp: 'timestamp,timestamptz,timestamp_ltz,datetime,datetime2,smalldatetime,datetimeoffset',
  timestamp_ntz: 'timestamp_ntz',
  void: 'void',
  binary:
    'binary,varbinary,binary varying,long varbinary,bytes,bytea,blob,tinyblob,mediumblob,longblob,image,raw,long raw,' +
    'rowversion,bfile,hierarchyid,geometry,geography,point,linestring,polygon,multipoint,multilinestring,' +
    'multipolygon,geometrycollection',
  string:
    'string,char,character,bpchar,nchar,varchar,varchar2,nvarchar,nvarchar2,character varying,char varying,' +
    'long varchar,text,tinytext,mediumtext,longtext,ntext,citext,name,sysname,clob,nclob,enum,set,json,jsonb,xml,' +
    'xmltype,uuid,uniqueidentifier,rowid,urowid,time,timetz,interval,inet,inet4,inet6,cidr,macaddr,macaddr8,varbit,' +
    'bit varying,tsvector,tsquery,hstore,ltree,pg_lsn,int4range,int8range,numrange,daterange,tsrange,tstzrange',
};

const BY_DIALECT: Partial<Record<Dialect, Names>> = {
  mysql: { double: 'real', 'decimal(20,0)': 'serial', string: 'long' },
  postgres: { 'decimal(19,2)': 'money', string: 'point,line,lseg,box,path,polygon,circle' },
  sqlserver: { smallint: 'tinyint', binary: 'timestamp' },
  oracle: { timestamp: 'date', 'decimal(38,0)': 'int,integer,smallint', double: 'real', string: 'long' },
};

const UNSIGNED: Names = { tinyint: 'smallint', smallint: 'int', int: 'bigint', bigint: 'decimal(20,0)' };
const DECIMALS = ['decimal', 'dec', 'numeric', 'number', 'fixed'];
const STRING: DataType = { kind: 'string' };
/** A float of up to this many bits has single precision. */
const SINGLE_BITS = 24;
const MICROSECOND_DIGITS = 6;

const indexNames = (names: Names = {}): Map<string, string> =>
  new Map(
    Object.entries(names).flatMap(([type, spellings]) => spellings.split(',').map((name) => [name, type] as const)),
  );

/** Maps a database's types to Spark's, so that no value is lost, and reports where that cannot be promised. */
export class TypeMapper {
  private readonly names: Map<string, string>;

  constructor(
    private readonly dialect: Dialect,
    /** Domains and enumerations that the script declares, by lower-case name. */
    private readonly declared: ReadonlyMap<string, DataType> = new Map(),
  ) {
    this.names = new Map([...indexNames(COMMON), ...indexNames(BY_DIALECT[dialect])]);
  }

  map(syntax: TypeSyntax, column: string, findings: Finding[]): DataType {
    const { name, sizes, parts, unsigned } = syntax;
    const report = (id: string, severity: Finding['severity'], text: string) =>
      findings.push({ id, severity, message: `${column} ${text}`, place: { column } });
    const fields = parts.map((part, index) => ({
      ...part,
      name: name === 'uniontype' ? `member${index}` : part.name,
      type: this.map(part.type, column, findings),
      nullable: true,
    }));
    const [first, second] = fields.map(({ type }) => type);
    if (name === 'struct' || name === 'uniontype') return { kind: 'struct', fields };
    if (name === 'array' && first) return { kind: 'array', element: first };
    if (name === 'map' && first && second) return { kind: 'map', key: first, value: second };
    if (name === 'multiset' && first) return { kind: 'map', key: first, value: { kind: 'int' } };
    if (DECIMALS.includes(name)) return this.decimal(syntax, (text) => report('decimal-range', 'warning', text));
    if (name === 'float') return { kind: this.isSingle(sizes) ? 'float' : 'double' };
    if (name === 'bit')
      return { kind: (sizes[0] ?? '1') === '1' ? 'boolean' : this.dialect === 'postgres' ? 'string' : 'binary' };

    const known = this.names.get(name);
    const digits = Number(sizes[0] ?? (name === 'datetime2' || name === 'datetimeoffset' ? 7 : 0));
    if (known === 'timestamp' && digits > MICROSECOND_DIGITS) {
      report('finer-than-microseconds', 'info', `keeps ${digits} digits of a second, and Spark keeps 6.`);
    }
    if (known) return parseType((unsigned && name !== 'mediumint' && UNSIGNED[known]) || known);
    const declared = this.declared.get(name);
    if (!declared)
      report(
        'unknown-type',
        'warning',
        `has the unknown type ${name}, and is read as string. Change that if it is wrong.`,
      );
    return declared ?? STRING;
  }

  private isSingle(sizes: readonly string[]): boolean {
    if (this.dialect === 'oracle') return false;
    if (sizes.length === 1) return Number(sizes[0]) <= SINGLE_BITS;
    return this.dialect === 'mysql' || this.dialect === 'spark' || this.dialect === 'flink';
  }

  private decimal({ name, sizes }: TypeSyntax, warn: (text: string) => void): DataType {
    const { dialect } = this;
    if (sizes.length === 0 || (sizes.length === 1 && sizes[0] === '*')) {
      if (dialect === 'sqlserver') return parseType('decimal(18,0)');
      if (dialect === 'mysql' || dialect === 'spark' || dialect === 'flink') return parseType('decimal(10,0)');
      // What Spark's JDBC source gives such a column.
      const type = dialect === 'oracle' ? 'decimal(38,10)' : 'decimal(38,18)';
      warn(
        `is ${name} of any size. It is read as ${type}, which rounds longer fractions; set the size that the data needs.`,
      );
      return parseType(type);
    }
    const declaredScale = Number(sizes[1] ?? 0);
    const scale = Math.max(declaredScale, 0);
    // A negative scale adds zeros before the point.
    const precision = Math.max(
      sizes[0] === '*' ? MAX_DECIMAL_PRECISION : Number(sizes[0]) + scale - declaredScale,
      scale,
    );
    if (Number.isInteger(precision) && precision >= 1 && precision <= MAX_DECIMAL_PRECISION)
      return { kind: 'decimal', precision, scale };
    warn(
      `is ${name}(${sizes.join()}), and Spark's decimals have 1 to 38 digits. It is read as string, which keeps them all.`,
    );
    return STRING;
  }
}
