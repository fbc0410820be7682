import type { CartLine } from "./cart";
import { OutOfStock } from "./errors";
import { events } from "./events";

const stock = new Map([
  ["tea-green", 40],
  ["tea-black", 25],
  ["pot-iron", 3],
  ["cup-clay", 12],
]);

/** Sets goods aside for an order: all of its lines, or none. */
export function reserveStock(lines: CartLine[]): void {
  for (const { product, quantity } of lines) {
    const left = stock.get(product.sku) ?? 0;
    if (left < quantity) {
      throw new OutOfStock(product.sku, left);
    }
  }
  for (const { product, quantity } of lines) {
    adjust(product.sku, -quantity);
  }
}

export function releaseStock(lines: CartLine[]): void {
  for (const { product, quantity } of lines) {
    adjust(product.sku, quantity);
  }
}

function adjust(sku: string, change: number): void {
  stock.set(sku, (stock.get(sku) ?? 0) + change);
}

events.on("order.cancelled", (order) => releaseStock(order.lines));
