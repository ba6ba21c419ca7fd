interface User {
  id: number;
  name: string;
  tags: string[];
  boss?: User | null;
}
const u = JSON.parse(
  '{"extra":true,"name":"a","id":1.5,"tags":["x"],"boss":{"id":2,"name":"b","tags":[],"boss":null}}',
) as User;
u.tags.push("y");
u.id++;
console.log(u, u.boss?.name, JSON.stringify(u));
