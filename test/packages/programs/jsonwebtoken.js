import jwt from "jsonwebtoken";

const token = jwt.sign({ user: 7, iat: 1000 }, "made-up secret", { expiresIn: "1h" });
console.log(token, jwt.verify(token, "made-up secret", { clockTimestamp: 2000 }));
jwt.verify(token, "another", (error) => console.log(error.message));
