import { expect, test } from "vitest";
import { mayConnect, mayReceivePassword } from "./addresses";

const SERVER = new URL("https://calendar.example.com/dav");

test.each([
  ...["127.0.0.1", "127.8.9.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "172.31.255.255", "192.168.1.1", "100.64.0.1"],
  ...["169.254.1.1", "224.0.0.1", "255.255.255.255", "198.18.0.1", "::", "::1", "fe80::1", "fd00::1", "ff02::1"],
  ...["::ffff:127.0.0.1", "::ffff:a00:1", "::7f00:1", "64:ff9b::a00:1", "2002:a00:1::", "fec0::1", "nonsense"],
])("%s is refused unless the operator lists the host", (address) => {
  expect(mayConnect(SERVER, address, [])).toBe(false);
  expect(mayConnect(SERVER, address, ["other.example.com", "calendar.example.com:8443"])).toBe(false);
  expect(mayConnect(SERVER, address, ["calendar.example.com"])).toBe(true);
  expect(mayConnect(SERVER, address, ["calendar.example.com:443"])).toBe(true);
});

test.each(["17.1.2.3", "172.32.0.1", "::ffff:17.1.2.3", "2a00:1450::1"])(
  "%s is allowed, over https only",
  (address) => {
    expect(mayConnect(SERVER, address, [])).toBe(true);
    expect(mayConnect(new URL("http://calendar.example.com"), address, [])).toBe(false);
  },
);

test.each([
  ["https://example.com", "https://example.com/dav/", true],
  ["https://example.com", "https://caldav.example.com/", true],
  ["https://caldav.icloud.com", "https://p67-caldav.icloud.com:443/1/", true],
  ["https://caldav.icloud.com", "https://www.icloud.com/", false],
  ["https://example.com", "http://example.com/", false],
  ["https://example.com", "https://example.com:8443/", false],
  ["https://example.com", "https://notexample.com/", false],
  ["https://mine.example.com", "https://theirs.example.com/", false],
])("a password typed for %s may go to %s: %s", (typed, url, allowed) => {
  expect(mayReceivePassword(new URL(typed), new URL(url))).toBe(allowed);
});
