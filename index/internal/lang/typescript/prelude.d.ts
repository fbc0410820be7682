// The built-in types, as far as they carry a project's types from one place to another.
// A member that is listed here is never guessed to be a project's method of the same name.

type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T, K> = T;
type Omit<T, K> = T;
type Record<K, V> = { [key: string]: V };

interface Iterable<T> { "%each": T; next(): { value: T } }
interface IterableIterator<T> extends Iterable<T> {}
interface Iterator<T> extends Iterable<T> {}
interface IteratorObject<T> extends Iterable<T> {}
interface ArrayLike<T> { "%each": T; "%index": T }
interface AsyncIterable<T> { "%each": T; next(): Promise<{ value: T }> }
interface AsyncIterableIterator<T> extends AsyncIterable<T> {}
interface Generator<T> extends Iterable<T> {}
interface AsyncGenerator<T> extends AsyncIterable<T> {}

declare class Array<T> {
  static from<T, U>(items: Iterable<T>, map: (item: T) => U): U[];
  static from<T>(items: Iterable<T>): T[];
  "%each": T;
  "%index": T;
  at(): T; pop(): T; shift(): T;
  find(test: (item: T) => boolean): T;
  findLast(test: (item: T) => boolean): T;
  findIndex(test: (item: T) => boolean): number;
  filter(test: (item: T) => boolean): T[];
  some(test: (item: T) => boolean): boolean;
  every(test: (item: T) => boolean): boolean;
  forEach(visit: (item: T) => void): void;
  map<U>(map: (item: T) => U): U[];
  flatMap<U>(map: (item: T) => U[] | U): U[];
  reduce<U>(step: (sum: U, item: T) => U, start: U): U;
  sort(compare: (a: T, b: T) => number): T[];
  toSorted(compare: (a: T, b: T) => number): T[];
  slice(): T[]; splice(): T[]; concat(): T[]; reverse(): T[]; toReversed(): T[]; flat(): T & T[];
  values(): Iterable<T>;
  entries(): Iterable<[number, T]>;
  push(...items: T[]): number;
  unshift(...items: T[]): number;
  join(): string; includes(): boolean; indexOf(): number; fill(): T[];
}
type ReadonlyArray<T> = T[];

declare class Set<T> {
  constructor(items: Iterable<T>);
  "%each": T;
  forEach(visit: (item: T) => void): void;
  values(): Iterable<T>;
  keys(): Iterable<T>;
  add(item: T): Set<T>;
  has(): boolean; delete(): boolean; clear(): void;
}
type ReadonlySet<T> = Set<T>;

declare class Map<K, V> {
  constructor(entries: Iterable<[K, V]>);
  "%each": [K, V];
  get(key: K): V;
  set(key: K, value: V): Map<K, V>;
  forEach(visit: (value: V, key: K) => void): void;
  keys(): Iterable<K>;
  values(): Iterable<V>;
  entries(): Iterable<[K, V]>;
}
type ReadonlyMap<K, V> = Map<K, V>;
declare class WeakMap<K, V> extends Map<K, V> {}
declare class WeakRef<T> { constructor(target: T); deref(): T }
declare const Proxy: { new <T>(target: T): T };

declare class Promise<T> {
  static resolve<T>(value: T): Promise<Awaited<T>>;
  static await<T>(value: T): Awaited<T>;
  static all<T>(values: Iterable<T>): Promise<Awaited<T>[]>;
  static allSettled<T>(values: Iterable<T>): Promise<{ value: Awaited<T> }[]>;
  static race<T>(values: Iterable<T>): Promise<Awaited<T>>;
  "%awaited": T;
  then<U>(next: (value: T) => U): Promise<Awaited<U>>;
  catch(): Promise<T>;
  finally(): Promise<T>;
}
type PromiseLike<T> = Promise<T>;

declare class Object {
  static freeze<T>(value: T): T;
  static seal<T>(value: T): T;
  static assign<T, U, V>(target: T, source: U, more: V): T & U & V;
  static fromEntries<T>(entries: Iterable<[string, T]>): Record<string, T>;
  static values<T>(table: T): T[string][];
  static entries<T>(table: T): [string, T[string]][];
  toString(): string; valueOf(): number; hasOwnProperty(): boolean; toJSON(): string;
  call(): any; apply(): any; bind(): any;
}
declare function structuredClone<T>(value: T): T;

interface String {
  trim(); split(); replace(); replaceAll(); match(); search(); startsWith(); endsWith(); toLowerCase(); toUpperCase();
  substring(); substr(); charAt(); repeat(); padStart(); padEnd(); normalize(); localeCompare(); test(); exec();
}

// Libraries whose helpers hand a project's value back, for when they are not installed.
declare module "react" {
  interface RefObject<T> { current: T }
  type MutableRefObject<T> = RefObject<T>;
  interface Context<T> { "%value": T; Provider: FC<{ value: T }> }
  type FC<P> = (props: P) => null;
  type FunctionComponent<P> = FC<P>;
  type VFC<P> = FC<P>;
  type PropsWithChildren<P> = P;
  class Component<P, S> { props: P; state: S }
  class PureComponent<P, S> extends Component<P, S> {}
  function createContext<T>(initial: T): Context<T>;
  function useContext<T>(context: Context<T>): T;
  function useRef<T>(initial: T): RefObject<T>;
  function useMemo<T>(make: () => T): T;
  function useCallback<T>(callback: T): T;
  function useState<T>(initial: (() => T) | T): [T, (next: ((previous: T) => T) | T) => void];
  function useReducer<S, A>(reduce: (state: S, action: A) => S, initial: S): [S, (action: A) => void];
  function forwardRef<R, P>(render: (props: P) => null): FC<P>;
  function lazy<T>(load: () => Promise<{ default: T }>): T;
  type ComponentProps<C> = Parameters<C>[0];
  type ComponentType<P> = FC<P>;
  function memo<T>(component: T): T;
}
declare module "@angular/core" {
  function inject<T>(token: new () => T): T;
  interface Signal<T> { (): T }
  interface WritableSignal<T> { (): T; asReadonly: () => Signal<T>; update: (change: (value: T) => T) => void }
  type InputSignal<T> = Signal<T>;
  type ModelSignal<T> = WritableSignal<T>;
  function signal<T>(initial: T): WritableSignal<T>;
  function computed<T>(compute: () => T): Signal<T>;
  const input: { <T>(initial: T): Signal<T>; required: <T>() => Signal<T> };
  const model: { <T>(initial: T): WritableSignal<T>; required: <T>() => WritableSignal<T> };
}
declare module "@angular/core/rxjs-interop" {
  function toSignal<T>(source: { "%emitted": T }): () => T;
}
declare module "rxjs" {
  class Observable<T> { "%emitted": T }
  class Subject<T> extends Observable<T> { asObservable: () => Observable<T> }
  class BehaviorSubject<T> extends Subject<T> {}
  class ReplaySubject<T> extends Subject<T> {}
}

// Vue's, Pinia's and Svelte's helpers are globals too, since build tools and compilers supply them.
interface _Ref<T> { value: T; "%unwrapped": T }
type Ref<T> = _Ref<T>;
type ComputedRef<T> = _Ref<T>;
type PropType<T> = T;
declare function ref<T>(value: T): _Ref<T>;
declare function shallowRef<T>(value: T): _Ref<T>;
declare function computed<T>(get: (() => T) | { get: () => T }): _Ref<T>;
declare function reactive<T>(value: T): T;
declare function defineModel<T>(): _Ref<T>;
declare function defineAsyncComponent<T>(load: () => Promise<{ default: T }>): T;
declare function defineStore<T, S, G, A>(id: string, setup: (() => T) | { state: () => S; getters: G; actions: A }): () => A & G & S & T;
declare const $state: { <T>(value: T): T; raw: <T>(value: T) => T };
declare const $derived: { <T>(value: T): T; by: <T>(get: () => T) => T };
declare module "vue" {
  type Ref<T> = _Ref<T>;
  type ShallowRef<T> = _Ref<T>;
  type ComputedRef<T> = _Ref<T>;
  type PropType<T> = T;
  const ref = globalThis.ref, shallowRef = globalThis.shallowRef, computed = globalThis.computed, reactive = globalThis.reactive;
  const defineAsyncComponent = globalThis.defineAsyncComponent;
}
declare module "pinia" {
  const defineStore = globalThis.defineStore;
}
declare module "svelte/store" {
  interface Readable<T> { subscribe: (run: (value: T) => void) => void }
  type Writable<T> = Readable<T> & { update: (change: (value: T) => T) => void };
  function readable<T>(value: T): Readable<T>;
  function writable<T>(value: T): Writable<T>;
}
