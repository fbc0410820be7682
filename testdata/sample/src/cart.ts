import type { Product } from "./catalog";
import { applyCoupon, type Coupon } from "./coupons";
import { add, money, multiply, type Money } from "./money";
import { shippingCost } from "./shipping";

export interface CartLine {
  product: Product;
  quantity: number;
}

/** What a customer is about to buy. */
export class Cart {
  private readonly bySku = new Map<string, CartLine>();
  coupon?: Coupon;

  get lines(): CartLine[] {
    return [...this.bySku.values()];
  }

  addProduct(product: Product, quantity = 1): void {
    const line = this.bySku.get(product.sku) ?? { product, quantity: 0 };
    line.quantity += quantity;
    this.bySku.set(product.sku, line);
  }

  removeProduct(sku: string): void {
    this.bySku.delete(sku);
  }

  /** The price of the goods alone. */
  subtotal(): Money {
    let sum = money(0);
    for (const { product, quantity } of this.lines) {
      sum = add(sum, multiply(product.price, quantity));
    }
    return sum;
  }

  /** What the customer pays: goods, less the coupon, plus shipping. */
  total(): Money {
    const goods = applyCoupon(this.subtotal(), this.coupon);
    const grams = this.lines.reduce((sum, line) => sum + line.product.grams * line.quantity, 0);
    return add(goods, shippingCost(grams, goods));
  }
}
