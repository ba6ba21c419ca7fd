// The small project that the scripts in this folder work on.

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

export const PROJECT = {
  "package.json": json({
    name: "shop",
    version: "1.4.9",
    scripts: { build: "tsc", test: "sh check.sh" },
    dependencies: { zlib: "^1.2.0", left: "~0.3.1", alpha: "2.0.0" },
    devDependencies: { typescript: "^5.4.0" },
  }),
  "README.md":
    "# Shop\n\nSells caf\u00e9 \u2615 things. See [docs](docs/guide.md) and [gone](docs/gone.md).\n\n" +
    "## Install\n\n```sh\nmake install\n```\n\n## Use it\n\n### Flags & options\n\n- [x] cart\n- [ ] tax\n",
  "docs/guide.md": "---\ntitle: The Guide\ntags: [a, b]\n---\nBody  \ntext\t\n",
  "check.sh": 'echo "ok 1 - cart"; echo "not ok 2 - tax"; echo "warning: slow" >&2; exit 1\n',
  Makefile: "CC = cc\nCFLAGS = -O2 -Wall\n\nall: main.o list.o\n\t$(CC) -o app main.o list.o\nclean:\n\trm -f *.o\n",
  "env.sample": '# comment\nPORT=3000\nNAME="my shop"\n\nURL=db://host/x?a=b\n',
  "config/dev.json": json({ env: "development", port: 3000, db: { host: "localhost", pool: 2 }, flags: ["a"] }),
  "config/prod.json": json({ env: "production", port: 443, db: { host: "db", pool: 20, tls: true }, flags: [] }),
  "config/test.json": json({ env: "test", port: 3000, db: null }),
  "config/app.ini": "[server]\r\nport = 80\r\n; note\r\n[paths]\r\nroot = /srv\r\n",
  "data/broken.json": '{"a": 1,}',
  "data/sales.csv":
    'region,item,units,price\nwest,"bolt, large",12,0.35\neast,nut,200,0.05\nwest,nut,7,0.05\nnorth,saw,1,19.99\n',
  "data/events.jsonl":
    '{"user":"ann","ms":120,"at":"2024-02-28T23:30:00Z"}\n{"user":"bo","ms":340,"at":"2024-02-29T08:00:00Z"}\n' +
    '{"user":"ann","ms":95,"at":"2024-03-01T10:15:30Z"}\n',
  "data/server.log":
    "2024-03-01 10:00:01 INFO GET /cart 200 12ms\n2024-03-01 10:00:07 ERROR POST /pay 500 803ms\n" +
    "2024-03-01 11:20:00 WARN GET /cart 404 3ms\n2024-03-01 11:21:09 ERROR POST /pay 502 1200ms\n",
  "data/Info.plist":
    "<dict>\n<key>CFBundleName</key>\n<string>Shop &amp; Co</string>\n<key>CFBundleVersion</key>\n<string>7</string>\n</dict>\n",
  "src/cart.ts":
    'import { tax } from "./tax";\nimport { log } from "./util";\n\n// TODO(ann): round\n' +
    "export function total(prices: number[]) {\n  log(prices);\n  return tax(prices.reduce((a, b) => a + b, 0));\n}\n",
  "src/tax.ts":
    'import { log } from "./util";\nexport const RATE = 0.2; // FIXME: by region\nexport const tax = (n) => n * RATE;\n',
  "src/util.ts": "export function log(x: unknown) {\n  console.log(x);\n}\nexport function unused() {}\n",
  "src/native/main.c":
    '#include <stdio.h>\n#include "list.h"\n#define MAX 10\n/* TODO: free */\nint main(void) {\n\tprintf("%d", MAX);\n\treturn 0;\n}\n',
  "src/native/list.h": "#define EMPTY (-1)\nstruct list { int n; };\nint list_size(struct list *l);\n",
};
