// The package exports its tables without types. Each is one string of pairs: "from to|from to".
declare module 'opencc-js/dict/*' {
  const pairs: string;
  export default pairs;
}
