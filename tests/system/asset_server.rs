//! `--asset-server`, with a server of the test's own.

use crate::resources::{play, quarry};
use arcade_tests::Home;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

const WALL: &str = "maps/Cave/sprites/wall.spr";

#[derive(Default)]
struct Site {
    /// By path: a file's content, or a whole answer if it starts with `HTTP`.
    files: HashMap<String, String>,
    /// The path of each request, and the status that it got.
    log: Vec<String>,
    hangs_up: bool,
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
                let _ = stream.write_all(site.lock().unwrap().answer(&request).as_bytes());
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
        let path = request[0].split(' ').nth(1).unwrap().strip_prefix("/game/").unwrap();
        let ending = "Connection: close\r\n\r\n";
        let answer = match self.files.get(path) {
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
