import { Cart } from "./cart"

export function checkout(cart: Cart): string {
  return "Please pay " + cart.total()
}
