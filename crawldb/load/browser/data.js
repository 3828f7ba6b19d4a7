// Which data a page wanted and did not get. A request whose answer nobody uses is a mere beacon.
//
// Data that the crawl withholds is answered by a stand-in (answers.py). Libraries read and parse
// every answer, so the page has used one only once it looks inside, or keeps it as text.
/* exported watchData */
function watchData() {
  const MARK = '{"crawldb-withheld"';
  const missed = new Set();
  const sockets = new Set();
  const hasFailed = (status) => status >= 400 && status !== 404 && status !== 410;
  const isStandIn = (type) => type?.includes("crawldb=withheld");

  // `action` is given the object and the value, and gives the value that the page gets.
  function onGet(type, name, action) {
    const { get } = Object.getOwnPropertyDescriptor(type.prototype, name);
    Object.defineProperty(type.prototype, name, {
      get() {
        return action(this, get.call(this));
      },
    });
    return (object) => get.call(object);
  }
  const noting = (isMissing) => (answer, value) => {
    if (isMissing(answer)) missed.add(answer.url ?? answer.responseURL);
    return value;
  };

  function watched(standIn) {
    const url = standIn["crawldb-withheld"];
    missed.delete(url);
    const use = (value) => (missed.add(url), value);
    // An array, or `Array.isArray` would turn it down unseen.
    return new Proxy([], {
      get: (_, name) => (name === "then" ? undefined : use(name === "length" ? 0 : undefined)),
      has: (_, name) => use(name === "length"),
      ownKeys: () => use(["length"]),
    });
  }
  const parse = JSON.parse;
  JSON.parse = (text, reviver) =>
    typeof text === "string" && text.startsWith(MARK) ? watched(parse(text)) : parse(text, reviver);

  const failed = (answer) => hasFailed(statusOf(answer));
  const isMissing = (answer) => failed(answer) || isStandIn(answer.headers.get("content-type"));
  const statusOf = onGet(Response, "status", noting(failed));
  onGet(Response, "ok", noting(failed));
  onGet(Response, "body", noting(isMissing));
  for (const name of ["json", "text", "arrayBuffer", "blob", "bytes", "formData"]) {
    const read = Response.prototype[name];
    if (!read) continue;
    Response.prototype[name] = function () {
      const body = noting(isMissing)(this, read.call(this));
      if (name !== "json" || failed(this)) return body;
      if (isMissing(this)) return body.then(watched);
      return body.catch((error) => {
        if (error instanceof SyntaxError) missed.add(this.url); // such as a PHP error, with a 200
        throw error;
      });
    };
  }

  const requestFailed = (request) => hasFailed(statusOfRequest(request));
  const statusOfRequest = onGet(XMLHttpRequest, "status", noting(requestFailed));
  for (const name of ["response", "responseText"]) {
    onGet(XMLHttpRequest, name, (request, body) => {
      const stoodIn = isStandIn(request.getResponseHeader("content-type"));
      if (stoodIn || requestFailed(request)) missed.add(request.responseURL);
      return stoodIn && body?.["crawldb-withheld"] ? watched(body) : body;
    });
  }

  // No socket connects. One matters if the page listens for more than its failure.
  for (const name of ["WebSocket", "EventSource"]) {
    window[name] = new Proxy(window[name], {
      construct(type, [url, protocols], made) {
        const socket = Reflect.construct(type, [url, protocols], made);
        const note = () => String(protocols).startsWith("vite-") || sockets.add(socket.url);
        const listen = socket.addEventListener;
        socket.addEventListener = (event, ...rest) => {
          if (event !== "error" && event !== "close") note();
          listen.call(socket, event, ...rest);
        };
        scheduler.postTask(() => (socket.onmessage || socket.onopen) && note(), {
          priority: "user-blocking",
        });
        return socket;
      },
    });
  }

  return () => ({ missed: [...missed], sockets: [...sockets] });
}
