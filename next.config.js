process.env.NEXT_TELEMETRY_DISABLED = '1';

/** @type {import('next').NextConfig} */
export default {
  output: 'export',
  typescript: { ignoreBuildErrors: true }, // tsc runs apart, in `npm test`
  devIndicators: false,
  agentRules: false,
};
