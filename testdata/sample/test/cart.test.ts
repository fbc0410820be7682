import assert from "node:assert/strict";
import { test } from "node:test";
import { Cart } from "@shop/cart";
import { findProduct } from "@shop/catalog";
import { findCoupon } from "@shop/coupons";

function cartOf(...skus: string[]): Cart {
  const cart = new Cart();
  for (const sku of skus) {
    cart.addProduct(findProduct(sku));
  }
  return cart;
}

test("a small order pays for shipping", () => {
  assert.equal(cartOf("tea-green").total().cents, 650 + 390);
});

test("a coupon comes off before free shipping is decided", () => {
  const cart = cartOf("pot-iron", "tea-green");
  cart.coupon = findCoupon("welcome");
  assert.equal(cart.total().cents, 4995 + 490);
});
