// How a call reaches web/routes.py. No other script knows.

/**
 * It fails if there is no answer. Aborting stops the work too.
 * @type {(route: string, body: string, signal?: AbortSignal) => Promise<{status: number, text: string}>}
 */
export async function send(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${route}`, { method: "POST", headers, body, signal });
  return { status: response.status, text: await response.text() };
}
