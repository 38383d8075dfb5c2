/** Few enough to look up one by one. A filter that matches more is dense enough for a scan to fill a page quickly. */
export const FEW_MATCHES = 1_000;
