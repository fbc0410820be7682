import { events } from "./events";
import { formatMoney } from "./money";
import type { Order } from "./orders/order";

export interface Mail {
  to: string;
  subject: string;
  body: string;
}

export const outbox: Mail[] = [];

/** Tells the customer what was bought and what it cost. */
export function sendReceipt(order: Order): void {
  const lines = order.lines.map(({ product, quantity }) => `${quantity} x ${product.title}`);
  outbox.push({
    to: order.email,
    subject: `Your order ${order.id}`,
    body: [...lines, `Total: ${formatMoney(order.amount)}`].join("\n"),
  });
}

events.on("order.paid", sendReceipt);
