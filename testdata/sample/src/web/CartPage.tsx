import { useState } from "react";
import type { Cart } from "@shop/cart";
import { formatMoney } from "@shop/money";
import { checkout } from "./api";

export interface CartPageProps {
  cart: Cart;
  email: string;
  cardToken: string;
}

/** Shows the cart and takes the payment. */
export function CartPage({ cart, email, cardToken }: CartPageProps) {
  const [lines, setLines] = useState(cart.lines);
  const [notice, setNotice] = useState("");

  const handleRemove = (sku: string) => {
    cart.removeProduct(sku);
    setLines(cart.lines);
  };

  async function handlePay() {
    try {
      const order = await checkout(cart, email, cardToken);
      setNotice(`Thank you. Your order is ${order.id}.`);
    } catch (error) {
      setNotice((error as Error).message);
    }
  }

  return (
    <main>
      <ul>
        {lines.map(({ product, quantity }) => (
          <li key={product.sku}>
            {quantity} × {product.title}
            <button onClick={() => handleRemove(product.sku)}>Remove</button>
          </li>
        ))}
      </ul>
      <button onClick={handlePay}>Pay {formatMoney(cart.total())}</button>
      <p role="status">{notice}</p>
    </main>
  );
}
