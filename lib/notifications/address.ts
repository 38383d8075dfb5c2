import ipaddr from 'ipaddr.js';

/** The only IPv6 addresses that have been given out. The library calls the unassigned rest "unicast" too. */
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** An address or a network, in CIDR form. `undefined` if it is neither. */
export function parseNetwork(entry: string): string | undefined {
  const [address = '', bits = address.includes(':') ? '128' : '32', ...rest] = entry.split('/');
  // The library would also take "10.1", as 10.0.0.1.
  const whole = ipaddr.IPv4.isValidFourPartDecimal(address) || ipaddr.IPv6.isValid(address);
  return whole && rest.length === 0 && ipaddr.isValidCIDR(`${address}/${bits}`) ? `${address}/${bits}` : undefined;
}

/** A message goes to the public internet over HTTPS, or in either protocol to a network that the operator has listed. */
export function mayConnect(protocol: string, address: string, networks: string[]): boolean {
  const parsed = ipaddr.process(address);
  const isIn = (range: typeof GLOBAL_IPV6): boolean => range[0].kind() === parsed.kind() && parsed.match(range);
  if (networks.some((network) => isIn(ipaddr.parseCIDR(network)))) return true;
  return protocol === 'https:' && parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || isIn(GLOBAL_IPV6));
}

/** The IP address in a URL that has one in place of a name, if messages may not go there. A name is judged as it is resolved. */
export function blockedAddressIn({ protocol, hostname }: URL, networks: string[]): string | undefined {
  const address = hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(address) && !mayConnect(protocol, address, networks) ? address : undefined;
}
