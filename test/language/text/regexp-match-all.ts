for (const m of "k=1, v=22".matchAll(/(?<key>\w)=(\d+)/g)) console.log(m.index, m.groups?.key, m[2]);
