import { Cart } from "@shop/cart";
import { findProduct, searchProducts } from "@shop/catalog";
import { findCoupon } from "@shop/coupons";
import type { OrderService } from "@shop/orders/service";
import { Router } from "./router";

/** The shop's HTTP API. */
export function createRoutes(orders: OrderService): Router {
  const router = new Router();

  router.get("/products/:query", (request) => searchProducts(request.params.query));

  router.post("/orders", (request) => {
    const cart = readCart(request.body.skus, request.body.coupon);
    return orders.placeOrder(cart, request.body.email);
  });

  router.post("/orders/:id/pay", (request) => orders.payOrder(request.params.id, request.body.token));

  router.post("/orders/:id/cancel", (request) => orders.cancelOrder(request.params.id));

  return router;
}

function readCart(skus: string, couponCode?: string): Cart {
  const cart = new Cart();
  for (const sku of skus.split(",")) {
    cart.addProduct(findProduct(sku));
  }
  if (couponCode) {
    cart.coupon = findCoupon(couponCode);
  }
  return cart;
}
