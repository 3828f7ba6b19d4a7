// A React app of 303 routes. Each of its 300 items is drawn from a request for its data.
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { BrowserRouter, Link, Route, Routes, useParams } from "react-router";

function Product() {
  const url = `/data/${useParams().number}.json`;
  const [product, setProduct] = useState();
  useEffect(() => void fetch(url).then(async (got) => setProduct(await got.json())), [url]);
  const linkTo = (other) => <Link key={other} to={`/products/${other}`}>Product {other}</Link>;
  return product ? <main><h1>{product.name}</h1>{product.others.map(linkTo)}</main> : <p>Loading</p>;
}

const views = { "/": "Welcome to the shop", "/about": "About us", "/terms": "Terms", "*": "Not found" };

createRoot(document.querySelector("#root")).render(
  <BrowserRouter>
    <nav>{["/", "/about", "/terms", "/products/0"].map((to) => <Link key={to} to={to}>{to}</Link>)}</nav>
    <Routes>
      <Route path="/products/:number" element={<Product />} />
      {Object.entries(views).map(([path, text]) => <Route key={path} path={path} element={<h1>{text}</h1>} />)}
    </Routes>
  </BrowserRouter>,
);
