import { BlockList, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { isLoopback } from './guard';

/** Bridges and tunnels that containers, virtual machines and VPNs add. A room cannot reach them. */
const VIRTUAL =
  /^(?:docker|br-|veth|virbr|vbox|vmnet|vEthernet|bridge|utun|tun|tap|wg|tailscale|zt|cni|flannel|lxc|lxd)/i;

/** Where other machines may reach a server that listens here, the likeliest first. Asked each time, since a laptop moves. */
export function lanUrls(
  host: string,
  port: number,
  interfaces: ReturnType<typeof networkInterfaces> = networkInterfaces(),
): string[] {
  if (isLoopback(host)) return [];
  if (host !== '0.0.0.0' && host !== '::') return [`http://${host.includes(':') ? `[${host}]` : host}:${port}`];
  return Object.entries(interfaces)
    .sort(([a], [b]) => Number(VIRTUAL.test(a)) - Number(VIRTUAL.test(b)))
    .flatMap(([, addresses = []]) => addresses)
    .filter(({ family, internal, address }) => family === 'IPv4' && !internal && !address.startsWith('169.254.'))
    .map(({ address }) => `http://${address}:${port}`);
}

const NEARBY = new BlockList();
for (const [network, bits] of [
  ['127.0.0.0', 8],
  ['10.0.0.0', 8],
  ['172.16.0.0', 12],
  ['192.168.0.0', 16],
] as const)
  NEARBY.addSubnet(network, bits);
NEARBY.addAddress('::1', 'ipv6');

/** Whether a caller is on this machine or a private network. */
export function isNearby(address: string): boolean {
  return NEARBY.check(address, isIPv6(address) ? 'ipv6' : 'ipv4');
}
