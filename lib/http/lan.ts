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
