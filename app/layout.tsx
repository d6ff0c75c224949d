import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import './globals.css';

export const metadata: Metadata = {
  title: 'Tablewright',
  description:
    'Design an Apache Hudi table: from sample records to DDL and writer jobs, with a reason for every choice.',
  referrer: 'no-referrer',
};

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}
