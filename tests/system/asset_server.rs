//! `--asset-server`, with a server of the test's own.

use crate::resources::{play, quarry};
use arcade_tests::{ChildGuard, Home};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

const WALL: &str = "maps/Cave/sprites/wall.spr";

#[derive(Default)]
struct Site {
    /// By path: a file's content, or a whole answer if it starts with `HTTP`. In a packed one a character is a byte.
    files: HashMap<String, String>,
    /// The path of each request, and the status that it got.
    log: Vec<String>,
    hangs_up: bool,
    /// This answer is given in place of a 404.
    fallback: Option<String>,
    last_request: Vec<String>,
}

struct Server {
    url: String,
    site: Arc<Mutex<Site>>,
}

impl Server {
    fn start() -> Self {
        let (listener, site) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<Site>>::default());
        let server =
            Self { url: format!("http://{}/game", listener.local_addr().unwrap()), site: site.clone() };
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let answer = site.lock().unwrap().answer(&request);
                let _ = match answer.contains("Content-Encoding") {
                    true => stream.write_all(&Vec::from_iter(answer.chars().map(|byte| byte as u8))),
                    false => stream.write_all(answer.as_bytes()),
                };
            }
        });
        server
    }

    fn put(&self, path: &str, content: &str) {
        self.site.lock().unwrap().files.insert(path.into(), content.into());
    }

    fn take_log(&self) -> Vec<String> {
        std::mem::take(&mut self.site.lock().unwrap().log)
    }

    /// The line of the map's wall, and the warnings.
    fn wall(&self, home: &Home) -> (String, String) {
        let (text, complaints) = play(home, "", &format!("--asset-server {}", self.url));
        (text.lines().nth(1).unwrap_or_default().to_owned(), complaints)
    }
}

impl Site {
    fn answer(&mut self, request: &[String]) -> String {
        let path = request[0].split(' ').nth(1).unwrap().split_once("/game/").unwrap().1;
        self.last_request = request.to_vec();
        let ending = "Connection: close\r\n\r\n";
        let answer = match self.files.get(path).or(self.fallback.as_ref()) {
            _ if self.hangs_up => return String::new(),
            None => format!("HTTP/1.1 404 No\r\nContent-Length: 0\r\n{ending}"),
            Some(whole) if whole.starts_with("HTTP") => whole.replace("END", ending),
            Some(file) if request.contains(&format!("if-none-match: \"{}\"", file.len())) => {
                format!("HTTP/1.1 304 Same\r\n{ending}")
            }
            Some(file) => format!(
                "HTTP/1.1 200 OK\r\nETag: \"{0}\"\r\nContent-Length: {0}\r\n{ending}{file}",
                file.len()
            ),
        };
        self.log.push(format!("{path} {}", &answer[9..12]));
        answer
    }
}

/// The quarry, whose wall only the server has.
fn served_quarry() -> (Home, Server) {
    let (home, server) = (quarry(""), Server::start());
    std::fs::remove_file(home.path(&format!("game/{WALL}"))).unwrap();
    server.put(WALL, r#"{"text": "served"}"#);
    (home, server)
}

#[test]
fn a_file_is_fetched_once_then_revalidated_and_is_there_when_the_server_is_not() {
    let (home, server) = served_quarry();
    let asked = || Vec::from_iter(server.take_log().into_iter().filter(|entry| entry.starts_with(WALL)));
    for status in [200, 304] {
        assert_eq!(server.wall(&home), ("served".into(), String::new()));
        assert_eq!(asked(), [format!("{WALL} {status}")]);
    }
    server.put(WALL, r#"{"text": "served anew"}"#);
    assert_eq!(server.wall(&home).0, "served anew");

    server.site.lock().unwrap().hangs_up = true;
    let (wall, complaints) = server.wall(&home);
    assert_eq!((&*wall, complaints.lines().count()), ("served anew", 1), "{complaints}");
    assert!(complaints.contains(&server.url) && complaints.contains("the cache"), "{complaints}");
    assert!(play(&home, "", "").0.contains("\n??\n"), "the cache was used with no server named");

    *server.site.lock().unwrap() = Site::default();
    assert_eq!(server.wall(&home).0, "??");
    server.site.lock().unwrap().hangs_up = true;
    assert_eq!(server.wall(&home).0, "??");
}

#[test]
fn with_an_index_the_server_can_add_levels_and_is_asked_for_nothing_else() {
    let (home, server) = served_quarry();
    server.put("files.txt", &format!("./{WALL}\r\nlevels/0 é.lvl\r\n../levels/0.lvl\r\n"));
    server.put("levels/0%20%C3%A9.lvl", r#"{"name": "Afar", "map": "Cave"}"#);
    let (text, complaints) = play(&home, "", &format!("--asset-server {}/", server.url));
    assert!(text.starts_with("Afar on Cave, visit 0 .\nserved\n"), "{text}{complaints}");
    assert!(server.take_log().iter().all(|entry| entry.ends_with(" 200")));
}

#[test]
fn a_redirect_is_followed_only_within_the_origin() {
    let ((home, server), other) = (served_quarry(), Server::start());
    let redirect = |to: &str| {
        server.put(WALL, &format!("HTTP/1.1 302 Found\r\nLocation: {to}\r\nContent-Length: 0\r\nEND"));
        server.wall(&home)
    };
    assert!(redirect(&format!("{}/{WALL}", other.url)).1.contains("which --asset-server does not name"));
    assert_eq!(other.take_log(), [""; 0]);
    assert!(redirect("wall.spr").1.contains("more than 5 times"));
    server.put("moved.spr", r#"{"text": "moved"}"#);
    assert_eq!(redirect("/game/moved.spr").0, "moved");
}

#[test]
fn a_file_past_the_limit_or_cut_short_is_refused_and_a_wrong_address_is_wrong_usage() {
    let (home, server) = served_quarry();
    for (answer, complaint) in [
        ("Content-Length: 99999999999\r\nEND".to_owned(), "wall.spr: it is over the limit of 8 MiB"),
        (format!("END{}", " ".repeat(9 << 20)), "wall.spr: it is over the limit of 8 MiB"),
        ("Content-Length: 99\r\nEND{\"text\": \"half\"}".to_owned(), "the cache"),
    ] {
        server.put(WALL, &format!("HTTP/1.1 200 OK\r\n{answer}"));
        let (wall, complaints) = server.wall(&home);
        assert!(wall == "??" && complaints.contains(complaint), "{wall}: {complaints}");
    }
    assert_eq!(home.run("run quarry --asset-server game").status, Some(2));
}

#[test]
fn a_served_file_replaces_one_of_another_format() {
    let (home, server) = (Home::with("snake"), Server::start());
    server.put("sprites/life.spr.json", r#"{"text": "<3"}"#);
    for index in [None, Some("sprites/life.spr.json")] {
        index.inspect(|index| server.put("files.txt", index));
        let run = home.run(&format!("run snake --ticks 1 --text --asset-server {}", server.url));
        assert!(run.stdout.contains("LIVES <3") && run.stderr.is_empty(), "{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn another_folder_at_the_same_address_is_seen_though_its_files_are_no_newer() {
    let (home, _) = served_quarry();
    let mut python = home.command("python3 -u -m http.server --bind 127.0.0.1 --directory site 0");
    let (output, input) = std::io::pipe().unwrap();
    let _python = ChildGuard::start(python.stdout(input).stderr(Stdio::null()));
    let greeting = BufReader::new(output).lines().next().unwrap().unwrap();
    let url = greeting.split(['(', ')']).nth(1).unwrap();
    for (text, age) in [("first", 10), ("older", 20), ("equal", 20)] {
        let path = format!("site/{WALL}");
        home.write(&path, format!(r#"{{"text": "{text}"}}"#));
        let then = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000 - age);
        std::fs::File::open(home.path(&path)).unwrap().set_modified(then).unwrap();
        assert_eq!(play(&home, "", &format!("--asset-server {url}")).0.lines().nth(1), Some(text));
    }
}

const PAGES: [&str; 3] = [
    "HTTP/1.1 200 OK\r\nContent-Type: Text/HTML\r\nENDLog in",
    "HTTP/1.1 200 OK\r\nEND\n<!DOCTYPE html>",
    "HTTP/1.1 403 No\r\nContent-Type: text/html\r\nENDLog in",
];
const FORBIDDEN: &str = "HTTP/1.1 403 No\r\nContent-Type: application/xml\r\nEND<Error/>";

#[test]
fn a_refusal_or_a_page_from_a_server_that_has_other_files_means_a_missing_file() {
    for missing in PAGES.into_iter().chain([FORBIDDEN]) {
        let (home, server) = served_quarry();
        server.site.lock().unwrap().fallback = Some(missing.into());
        assert_eq!(server.wall(&home), ("served".into(), String::new()));

        server.put("files.txt", WALL);
        server.site.lock().unwrap().files.remove(WALL);
        let (wall, complaints) = server.wall(&home);
        assert!(wall == "??" && !complaints.contains("the cache"), "{wall}: {complaints}");
    }
}

#[test]
fn behind_a_captive_portal_the_cache_stands_in_and_is_kept() {
    let (home, server) = served_quarry();
    assert_eq!(server.wall(&home).0, "served");
    for page in [FORBIDDEN].into_iter().chain(PAGES) {
        *server.site.lock().unwrap() = Site { fallback: Some(page.into()), ..Site::default() };
        let (wall, complaints) = server.wall(&home);
        assert!(
            page == FORBIDDEN || wall == "served" && complaints.contains("wants a login"),
            "{complaints}"
        );
    }
}

#[test]
fn a_packed_file_is_unpacked_within_the_limit() {
    let (home, server) = served_quarry();
    let wall = |encoding: &str, content: &str| {
        home.write("plain", content);
        let packed = home.command("gzip -c plain").output().unwrap().stdout;
        let body = String::from_iter(packed.into_iter().map(char::from));
        server.put(WALL, &format!("HTTP/1.1 200 OK\r\nContent-Encoding: {encoding}\r\nEND{body}"));
        server.wall(&home)
    };
    assert_eq!(wall("gzip", r#"{"text": "packed"}"#), ("packed".into(), String::new()));
    let (cached, complaints) = wall("br", "");
    assert!(cached == "packed" && complaints.contains("only gzip and deflate"), "{complaints}");
    assert!(wall("gzip", &" ".repeat(9 << 20)).1.contains("over the limit of 8 MiB"));
}

#[test]
fn plain_http_goes_through_its_own_proxy_as_a_whole_address() {
    let (server, proxy) = (served_quarry().1, Server::start());
    proxy.put(WALL, r#"{"text": "proxied"}"#);
    // This spelling of the loopback address is not known for one, so it may take a proxy.
    let url = server.url.replace("127.0.0.1", "127.1");
    let address = proxy.url.replace("//", "//ann:a%40b@").replace("/game", "");
    for (variable, no_proxy, expected) in [
        ("HTTPS_PROXY", "", "served"),
        ("http_proxy", "a.test, 127.1", "served"),
        ("http_proxy", "", "proxied"),
    ] {
        let home = served_quarry().0.set(variable, &address).set("NO_PROXY", no_proxy);
        let (text, complaints) = play(&home, "", &format!("--asset-server {url}"));
        assert_eq!(text.lines().nth(1), Some(expected), "{variable}: {complaints}");
    }
    let request = &proxy.site.lock().unwrap().last_request;
    assert!(request[0].starts_with(&format!("GET {url}/")), "{request:?}");
    assert!(request.iter().any(|line| line.starts_with("host: 127.1:")), "{request:?}");
    assert!(request.contains(&"proxy-authorization: Basic YW5uOmFAYg==".into()), "{request:?}");
}
