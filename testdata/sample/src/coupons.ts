import { NotFound } from "./errors";
import { money, multiply, type Money } from "./money";

export type Coupon =
  | { kind: "percent"; code: string; percent: number }
  | { kind: "fixed"; code: string; off: Money };

const coupons: Coupon[] = [
  { kind: "percent", code: "WELCOME", percent: 10 },
  { kind: "fixed", code: "FIVER", off: money(500) },
];

export function findCoupon(code: string): Coupon {
  const coupon = coupons.find((candidate) => candidate.code === code.trim().toUpperCase());
  if (!coupon) {
    throw new NotFound(`coupon ${code}`);
  }
  return coupon;
}

/** Takes a discount off a price, never below zero. */
export function applyCoupon(price: Money, coupon?: Coupon): Money {
  switch (coupon?.kind) {
    case "percent":
      return multiply(price, 1 - coupon.percent / 100);
    case "fixed":
      return money(Math.max(0, price.cents - coupon.off.cents), price.currency);
    default:
      return price;
  }
}
