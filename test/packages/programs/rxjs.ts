import {
  BehaviorSubject,
  catchError,
  filter,
  firstValueFrom,
  interval,
  map,
  mergeMap,
  of,
  range,
  scan,
  take,
  throwError,
  toArray,
} from "rxjs";

range(1, 6)
  .pipe(
    filter((n) => n % 2 === 0),
    mergeMap((n) => of(n, n * 10)),
    scan((sum, n) => sum + n, 0),
  )
  .subscribe(console.log);
const subject = new BehaviorSubject("a");
subject.subscribe((value) => console.log(value));
subject.next("b");
throwError(() => new Error("failed"))
  .pipe(catchError((error) => of(error.message)))
  .subscribe(console.log);
console.log(
  await firstValueFrom(
    interval(1).pipe(
      map((n) => n * n),
      take(3),
      toArray(),
    ),
  ),
);
