import type { Finding, Fix } from '../schema/findings';
import { formatNumber, plural } from '../schema/quantities';

const LISTED = 5;

/** Reports the first few faulty rows of a file by line, and counts the rest. */
export class BrokenRows {
  count = 0;
  private summary: Finding | undefined;

  constructor(
    private readonly file: string,
    private readonly findings: Finding[],
  ) {}

  /** `fault` completes "Line 7 of orders.csv ...". */
  add(line: number, fault: string, fix?: Fix): void {
    const { file } = this;
    if (++this.count <= LISTED) {
      const message = `Line ${formatNumber(line)} of ${file} ${fault}`;
      this.findings.push({
        id: 'broken-row',
        severity: 'warning',
        message,
        place: { file, line },
        ...(fix && { fix }),
      });
      return;
    }
    if (!this.summary) {
      this.summary = { id: 'more-broken-rows', severity: 'warning', message: '', place: { file, line } };
      this.findings.push(this.summary);
    }
    this.summary.message = `${file} has ${plural(this.count - LISTED, 'more broken row')}.`;
  }
}
