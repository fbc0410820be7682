import { ShopError } from "@shop/errors";

export interface Request {
  method: string;
  path: string;
  params: Record<string, string>;
  body: Record<string, string>;
}

export interface Reply {
  status: number;
  body: unknown;
}

export type Handler = (request: Request) => unknown;

/** Sends each request to the first route that matches, in the manner of Express. */
export class Router {
  private readonly routes: { method: string; pattern: RegExp; handler: Handler }[] = [];

  get(path: string, handler: Handler): void {
    this.routes.push({ method: "GET", pattern: compile(path), handler });
  }

  post(path: string, handler: Handler): void {
    this.routes.push({ method: "POST", pattern: compile(path), handler });
  }

  async dispatch(request: Request): Promise<Reply> {
    for (const { method, pattern, handler } of this.routes) {
      const match = method === request.method && pattern.exec(request.path);
      if (!match) continue;
      try {
        return { status: 200, body: await handler({ ...request, params: { ...match.groups } }) };
      } catch (error) {
        if (!(error instanceof ShopError)) throw error;
        return { status: error.status, body: { error: error.message } };
      }
    }
    return { status: 404, body: { error: `no route for ${request.path}` } };
  }
}

function compile(path: string): RegExp {
  return new RegExp(`^${path.replace(/:(\w+)/g, "(?<$1>[^/]+)")}$`);
}
