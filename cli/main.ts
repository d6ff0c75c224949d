#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { isError } from '../lib/schema/findings';
import { Unreadable, unreadable, type Flags, type Outcome } from './command';
import { COMMANDS, type Command } from './commands';
import { helpText } from './help';
import { findingsText } from './terminal';

function parse(name: string, command: Command, args: string[]): { operands: string[]; flags: Flags } {
  const usage = `Usage: tablewright ${name} ${command.usage}`;
  let parsed;
  try {
    parsed = parseArgs({ args, allowPositionals: true, options: { json: { type: 'boolean' }, ...command.flags } });
  } catch (error) {
    throw unreadable('usage', `${(error as Error).message.split('. ')[0]}. ${usage}`);
  }
  const { positionals: operands, values: flags } = parsed;
  if (operands.length < command.operands.min || operands.length > command.operands.max)
    throw unreadable('usage', usage);
  return { operands, flags };
}

async function dispatch([name, ...args]: string[]): Promise<Outcome> {
  const command = name !== undefined && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (name === undefined || [name, ...args].some((arg) => arg === '--help' || arg === '-h') || name === 'help') {
    const text = helpText(command && name);
    return { findings: [], json: { help: text }, text };
  }
  if (!command)
    throw unreadable('usage', `"${name}" is not a command. The commands are ${Object.keys(COMMANDS).join(', ')}.`);
  const { operands, flags } = parse(name, command, args);
  return (await command.load()).run(operands, flags);
}

function print({ findings, json, text }: Outcome, asJson: boolean): void {
  if (asJson) return void process.stdout.write(`${JSON.stringify({ ...json, findings })}\n`);
  if (text) process.stdout.write(`${text}\n`);
  if (findings.length > 0) process.stderr.write(`${findingsText(findings)}\n`);
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const args = process.argv.slice(2);
const asJson = args.includes('--json');
try {
  const outcome = await dispatch(args);
  print(outcome, asJson);
  process.exitCode = outcome.findings.some(isError) ? 1 : 0;
} catch (error) {
  if (!(error instanceof Unreadable)) throw error;
  print({ findings: error.findings, json: {}, text: '' }, asJson);
  process.exitCode = 2;
}
