import type { Cart } from "@shop/cart";
import type { Order } from "@shop/orders/order";

/** Places an order for the cart and pays it. */
export async function checkout(cart: Cart, email: string, token: string): Promise<Order> {
  const skus = cart.lines.flatMap((line) => Array(line.quantity).fill(line.product.sku)).join(",");
  const body = JSON.stringify({ skus, email, coupon: cart.coupon?.code });
  const order = await readOrder(await fetch("/orders", { method: "POST", body }));
  return readOrder(await fetch(`/orders/${order.id}/pay`, { method: "POST", body: JSON.stringify({ token }) }));
}

async function readOrder(response: Response): Promise<Order> {
  const body = await response.json();
  if (!response.ok) {
    throw new Error(body.error);
  }
  return body;
}
