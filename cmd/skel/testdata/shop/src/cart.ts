import { format } from "./money"

/** The things that a customer is about to buy. */
export class Cart {
  private prices: number[] = []

  add(price: number): void {
    this.prices.push(price)
  }

  total(): string {
    return format(this.prices.reduce((sum, price) => sum + price, 0))
  }
}
