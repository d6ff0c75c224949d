/** Avro's binary encoding of the few values that the tests send, written out from its specification. */

export function avroLong(value: number): Buffer {
  const bytes: number[] = [];
  let rest = BigInt(value) * 2n;
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Buffer.from([...bytes, Number(rest)]);
}

export const avroString = (text: string): Buffer =>
  Buffer.concat([avroLong(Buffer.byteLength(text)), Buffer.from(text)]);

/** A message as a schema registry's serializer frames it. */
export const framed = (schemaId: number, ...fields: Buffer[]): Buffer =>
  Buffer.concat([Buffer.from([0, 0, 0, schemaId >> 8, schemaId & 255]), ...fields]);

export const recordSchema = (fields: Record<string, unknown>): string =>
  JSON.stringify({
    type: 'record',
    name: 'ticket',
    fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
  });

/** Serves `input.schemas` by id from a thread of the session's Python, to the login reader:secret. Its result is the URL. */
export const START_REGISTRY = `
import http.server, json, threading

class Registry(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        schema = input["schemas"].get(self.path.removeprefix("/schemas/ids/"))
        allowed = self.headers["Authorization"] == "Basic cmVhZGVyOnNlY3JldA=="
        self.send_response(401 if not allowed else 200 if schema else 404)
        self.end_headers()
        self.wfile.write(json.dumps({"schema": schema}).encode())

server = http.server.HTTPServer(("127.0.0.1", 0), Registry)
threading.Thread(target=server.serve_forever, daemon=True).start()
result = f"http://127.0.0.1:{server.server_port}"
`;
