//! Decides where a request may go. It sends nothing, and is asked again for every redirect.

use crate::error::{Code, Result, fail, quoted};
use crate::platform::{Url, parse_url};
use serde::Serialize;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// `example.com`, `*.example.com`, `localhost:8080` or `[::1]`.
#[derive(Clone, Debug)]
pub struct HostScope {
    host: String,
    with_subdomains: bool,
    port: Option<u16>,
}

impl HostScope {
    pub fn parse(scope: &str) -> Result<Self> {
        let name = scope.strip_prefix("*.").unwrap_or(scope);
        let is_bare = !name.contains(|it: char| it.is_whitespace() || "/\\?#@*%".contains(it));
        let Some(url) = parse_url(&format!("http://{name}/"), None).filter(|_| is_bare) else {
            fail!(InvalidArgument, "{} is not a host name, such as api.github.com or localhost:8080.", quoted(scope));
        };
        let port = name.rsplit_once(':').and_then(|(_, port)| port.parse().ok());
        Ok(Self { host: host_of(&url).to_owned(), with_subdomains: name != scope, port })
    }

    /// The canonical spelling, so that `2130706433` is shown to the owner as what it is.
    pub fn describe(&self) -> String {
        let wildcard = if self.with_subdomains { "*." } else { "" };
        let port = self.port.map(|port| format!(":{port}")).unwrap_or_default();
        let place = if is_local(&self.host) { " (on this device or your private network)" } else { "" };
        format!("{wildcard}{}{port}{place}", self.host)
    }

    fn names(&self, host: &str, port: u16) -> bool {
        let is_subdomain = || host.strip_suffix(&self.host).is_some_and(|rest| rest.ends_with('.'));
        self.port.is_none_or(|own| own == port) && (host == self.host || (self.with_subdomains && is_subdomain()))
    }
}

/// What one run's `network:request` lines add up to.
pub struct NetworkRules {
    pub any_public_host: bool,
    pub scopes: Vec<HostScope>,
}

/// A URL that passed the rules.
#[derive(Clone, Debug)]
pub struct Destination(Url);

/// The addresses that a destination's name stands for, checked. The connection must use these and no others.
#[derive(Debug, Serialize)]
pub struct Addresses(Vec<String>);

impl Destination {
    pub fn url(&self) -> &Url {
        &self.0
    }

    /// `None` if the URL holds an address rather than a name.
    pub fn name(&self) -> Option<&str> {
        address_in(&self.0.host).is_none().then_some(&self.0.host)
    }

    pub fn has_origin_of(&self, other: &Self) -> bool {
        (&self.0.scheme, &self.0.host, self.0.port) == (&other.0.scheme, &other.0.host, other.0.port)
    }

    fn port(&self) -> u16 {
        self.0.port.unwrap_or(if self.0.scheme == "https" { 443 } else { 80 })
    }
}

impl Serialize for Destination {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.href.serialize(serializer)
    }
}

impl NetworkRules {
    /// `from` is the request that was redirected here.
    pub fn destination(&self, url: &str, from: Option<&Destination>) -> Result<Destination> {
        let parsed = parse_url(url, from.map(Destination::url)).filter(|url| matches!(&*url.scheme, "http" | "https"));
        let Some(destination) = parsed.map(Destination) else {
            let code = if from.is_some() { Code::NetworkRefused } else { Code::InvalidArgument };
            return Err(code.because(format!("{} is not an http:// or https:// URL.", quoted(url))));
        };
        let host = host_of(&destination.0);
        if !self.is_named(host, destination.port()) {
            let way = if from.is_some() { "The request was redirected to" } else { "The request goes to" };
            if is_local(host) {
                return Err(needs_naming(&format!("{way} {host}"), host));
            } else if !self.any_public_host {
                fail!(OutOfScope, "{way} {host}, which is outside the scope of network:request.");
            }
        }
        Ok(destination)
    }

    /// A name that looks public may not lead to a private address: the owner agreed to the name as it looked.
    pub fn addresses(&self, destination: &Destination, resolved: Vec<String>) -> Result<Addresses> {
        let host = host_of(&destination.0);
        for address in &resolved {
            let spelled = if address.contains(':') { format!("[{address}]") } else { address.clone() };
            let is_public = address.parse().is_ok_and(is_public);
            if !is_public && !is_local(host) && !self.is_named(&spelled, destination.port()) {
                return Err(needs_naming(&format!("{host} leads to {spelled}"), &spelled));
            }
        }
        Ok(Addresses(resolved))
    }

    fn is_named(&self, host: &str, port: u16) -> bool {
        self.scopes.iter().any(|scope| scope.names(host, port))
    }
}

fn needs_naming(route: &str, host: &str) -> crate::Error {
    Code::NetworkRefused.because(format!(
        "{route}, which is on this device or a private network. To allow that, name it: \
         // @permission network:request {host}"
    ))
}

fn host_of(url: &Url) -> &str {
    url.host.trim_end_matches('.')
}

fn address_in(host: &str) -> Option<IpAddr> {
    host.trim_start_matches('[').trim_end_matches(']').parse().ok()
}

/// Whether a host is local by its spelling alone.
fn is_local(host: &str) -> bool {
    const LOCAL_ZONES: [&str; 7] = [".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal"];
    match address_in(host) {
        Some(address) => !is_public(address),
        None => !host.contains('.') || LOCAL_ZONES.iter().any(|zone| host.ends_with(zone)),
    }
}

fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => is_public_v6(address),
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    let is_special =
        matches!(address.octets(), [0 | 224..=255, ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18..=19, ..]);
    !(is_special || address.is_loopback() || address.is_private() || address.is_link_local())
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    let carries = |high: u16, low: u16| is_public_v4(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)));
    match address.segments() {
        // Mapped, NAT64 and 6to4 addresses lead to the IPv4 address inside them.
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            carries(high, low)
        }
        // Teredo tunnels to anywhere.
        [0x2001, 0, ..] => false,
        [first, ..] => (0x2000..0x4000).contains(&first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    fn rules(lines: &[&str]) -> NetworkRules {
        let scopes = lines.iter().filter(|line| !line.is_empty()).map(|line| HostScope::parse(line).unwrap());
        NetworkRules { any_public_host: lines.contains(&""), scopes: scopes.collect() }
    }

    fn refusal(lines: &[&str], url: &str) -> Option<Code> {
        rules(lines).destination(url, None).err().map(|error| error.code)
    }

    #[test]
    fn local_addresses_are_refused_in_any_spelling() {
        let hosts = "localhost LOCALHOST. a.localhost router nas.local 127.1 0x7f.0.0.1 2130706433 0177.0.0.1 0 \
            ①②⑦.0.0.1 %31%32%37.0.0.1 10.0.0.1 172.31.0.1 192.168.1.1 169.254.0.1 100.64.0.1 255.255.255.255 [::1] [::] \
            [::ffff:127.0.0.1] [64:ff9b::a00:1] [2002:7f00:1::] [fe80::1] [fd00::1] example.com@127.0.0.1";
        for host in hosts.split(' ') {
            assert_eq!(refusal(&[""], &format!("http://{host}/")), Some(Code::NetworkRefused), "{host}");
        }
    }

    #[test]
    fn scopes() {
        for (lines, url, expected) in [
            (&[""][..], "https://example.com/", None),
            (&[""], "http://[2606:4700::1]/", None),
            (&[""], "file:///etc/passwd", Some(Code::InvalidArgument)),
            (&["API.example.com"], "https://api.EXAMPLE.com.:8443/x", None),
            (&["example.com"], "https://api.example.com/", Some(Code::OutOfScope)),
            (&["example.com"], "https://example.com@example.org/", Some(Code::OutOfScope)),
            (&["*.example.com"], "https://api.example.com/", None),
            (&["*.example.com"], "https://badexample.com/", Some(Code::OutOfScope)),
            (&["localhost:80"], "http://localhost/", None),
            (&["localhost:80"], "http://localhost:81/", Some(Code::NetworkRefused)),
            (&["", "127.0.0.1"], "http://2130706433:9/", None),
            (&["", "127.0.0.1"], "http://127.0.0.2/", Some(Code::NetworkRefused)),
        ] {
            assert_eq!(refusal(lines, url), expected, "{lines:?} {url}");
        }
    }

    #[test]
    fn a_public_name_may_not_resolve_to_a_private_address() {
        let resolves = |lines: &[&str], url, addresses: &[&str]| {
            let destination = rules(lines).destination(url, None).unwrap();
            rules(lines).addresses(&destination, addresses.iter().map(|it| it.to_string()).collect()).is_ok()
        };
        assert!(resolves(&[""], "http://example.com", &["93.184.216.34"]));
        assert!(!resolves(&[""], "http://example.com", &["93.184.216.34", "::1"]));
        assert!(!resolves(&["example.com"], "http://example.com", &["127.0.0.1"]));
        assert!(resolves(&["example.com", "127.0.0.1"], "http://example.com", &["127.0.0.1"]));
        assert!(resolves(&["nas.local"], "http://nas.local", &["192.168.1.9"]));
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn every_spelling_of_a_private_address_is_refused(
            network in prop::sample::select(vec![0x7f00_0000u32, 0x0a00_0000, 0xc0a8_0000, 0xa9fe_0000, 0xac10_0000]),
            rest in 0..0x1_0000u32,
        ) {
            let number = network | rest;
            let dotted = Ipv4Addr::from(number);
            let spellings = [format!("{dotted}"), format!("{dotted}."), format!("{number}"), format!("{number:#x}"),
                format!("0{number:o}"), format!("[::ffff:{dotted}]"), format!("[::{dotted}]")];
            for host in spellings {
                prop_assert_eq!(refusal(&[""], &format!("https://{host}/")), Some(Code::NetworkRefused));
            }
        }
    }
}
