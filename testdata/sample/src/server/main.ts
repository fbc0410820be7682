import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import "@shop/mail";
import { OrderService } from "@shop/orders/service";
import { OrderStore } from "@shop/orders/store";
import { CardGateway } from "@shop/payments";
import { createRoutes } from "./routes";

/** Wires the shop together and listens for requests. */
export function startServer(port: number, processorUrl: string): void {
  const orders = new OrderService(new OrderStore(), new CardGateway(processorUrl));
  const router = createRoutes(orders);

  createServer(async (incoming, outgoing) => {
    const method = incoming.method ?? "GET";
    const body = method === "POST" ? ((await json(incoming)) as Record<string, string>) : {};
    const reply = await router.dispatch({ method, path: incoming.url ?? "/", params: {}, body });
    outgoing.writeHead(reply.status, { "Content-Type": "application/json" });
    outgoing.end(JSON.stringify(reply.body));
  }).listen(port);
}

startServer(Number(process.env.PORT ?? 3000), process.env.PROCESSOR_URL ?? "https://pay.example");
