import type { Diagnostic } from 'vscode-languageserver-types';
import { ToolError } from '../tool.ts';
import type { Session } from './session.ts';
import { pathOf, type Source } from './source.ts';

/** A server may report on syntax first and on types later, and the protocol marks no report as the last. */
const QUIET_MS = 500;

interface Report {
  uri: string;
  version?: number | null;
  diagnostics: Diagnostic[];
}

/** The server's verdict on the file as it is now. Silence is an error, never an empty list. */
export async function diagnosticsOf(source: Source, session: Session, signal: AbortSignal): Promise<Diagnostic[]> {
  const { connection } = session;
  const params = { textDocument: { uri: source.uri } };
  const silence = new ToolError(
    `The language server has not finished checking ${source.name} in ${connection.waitMs / 1000} s, so it may have errors. Try again.`,
  );
  if (connection.capabilities.diagnosticProvider) {
    const report = await connection.ask<{ items?: Diagnostic[] }>('textDocument/diagnostic', params, signal);
    if (!report?.items) throw silence;
    return report.items;
  }

  const roundTrip = (method: string): Promise<unknown> =>
    connection.request(method, params, signal).catch((error: unknown) => {
      if (connection.isLost) throw error;
    });
  // A server needn't repeat a report that hasn't changed, but it does for a file that is opened anew. Closing one
  // brings an empty report, which has to be out of the way first: an unknown `$/` request is refused in its turn.
  session.hide(source);
  await roundTrip('$/ping');
  let latest: Report | undefined;
  const version = session.show(source);
  connection.notify('textDocument/didSave', params);
  const listener = connection.rpc.onNotification('textDocument/publishDiagnostics', (report: Report) => {
    if (pathOf(report.uri) === source.path && (report.version ?? version) >= version) latest = report;
  });
  try {
    const deadline = Date.now() + connection.waitMs;
    while (
      Date.now() < deadline &&
      (await connection.until(() => latest !== undefined && !connection.isBusy, deadline, signal))
    ) {
      const seen = latest;
      // A server that is in the middle of a long check answers this only after it.
      if (connection.capabilities.documentSymbolProvider) await roundTrip('textDocument/documentSymbol');
      const hasMore = await connection.until(() => latest !== seen || connection.isBusy, Date.now() + QUIET_MS, signal);
      if (!hasMore && seen) return seen.diagnostics;
    }
    // Errors that are known are worth having, even if more may come.
    if (latest && latest.diagnostics.length > 0) return latest.diagnostics;
    throw silence;
  } finally {
    listener.dispose();
  }
}
