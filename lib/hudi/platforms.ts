import type { HudiVersion, SparkVersion } from './releases';

export interface Platform {
  id: string;
  label: string;
  hudi: HudiVersion;
  spark: SparkVersion;
  note?: string;
}

const EMR_BUILD = "EMR ships Amazon's own build of this release, and the tests run Apache's.";

/**
 * From the Amazon EMR Release Guide (the Hudi and Spark release histories), the EMR Serverless release pages and the
 * AWS Glue Developer Guide ("AWS Glue versions", "Using the Hudi framework in AWS Glue").
 * EMR 7.0 to 7.2 and Glue 6.0 are left out: they pair Hudi with a Spark that Apache has no bundle for.
 */
export const PLATFORMS: readonly Platform[] = [
  { id: 'emr-7.11', label: 'Amazon EMR 7.11 to 7.13', hudi: '1.0.2', spark: '3.5', note: EMR_BUILD },
  { id: 'emr-7.3', label: 'Amazon EMR 7.3 to 7.10', hudi: '0.15.0', spark: '3.5', note: EMR_BUILD },
  { id: 'glue-5.1', label: 'AWS Glue 5.1', hudi: '1.0.2', spark: '3.5' },
  {
    id: 'glue-5.0',
    label: 'AWS Glue 5.0',
    hudi: '0.15.0',
    spark: '3.5',
    note: "With one key column and several partition columns, Glue's build stores another key than Apache's 0.15.0. Never let both write such a table.",
  },
];
