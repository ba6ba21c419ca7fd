import ejs from "ejs";

console.log(ejs.render("<% for (const item of items) { %>[<%= item %>]<% } %>", { items: ["a&b", "c"] }));
