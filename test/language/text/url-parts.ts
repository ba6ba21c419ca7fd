console.log(
  new URL("HTTPS://us er:p@EXAMPLE.com:8080/a/../b c?q=1&r=é#h"),
  JSON.stringify(new URL("http://example.com:80")),
);
