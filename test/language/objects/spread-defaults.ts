type O = { w?: number; h?: number; t?: string };
const fill = (o: O) => ({ w: 1, h: 2, ...o });
console.log(fill({}), fill({ h: 5, t: "t" }), fill({ w: undefined }));
