BEGIN TRANSACTION;
CREATE TABLE attempts (
    student TEXT NOT NULL REFERENCES students ON DELETE CASCADE ON UPDATE CASCADE,
    quiz INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    draw INTEGER NOT NULL,
    seed TEXT NOT NULL,
    is_granted INTEGER NOT NULL,
    answers TEXT,  -- JSON, once it is handed in.
    time INTEGER NOT NULL DEFAULT 0,
    carried TEXT NOT NULL,  -- JSON.
    PRIMARY KEY (student, quiz, serial)
);
INSERT INTO "attempts" VALUES('6e7c1aa9b038',612263,1,1,'84318cc1665927785c9808ed1fda1c18',0,'["5/256", "121/7", "37/91", "Tails", "More ways."]',1798693140595,'[]');
INSERT INTO "attempts" VALUES('77485b2bca5a',612263,1,1,'ee7d37551f145acde7082462e41987fe',0,NULL,0,'[]');
CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    has_list INTEGER NOT NULL,
    is_locked INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "classes" VALUES('38504e8ff8e2','8B','TSWXVLHV',1,0);
CREATE TABLE deleted_quizzes (  -- Students' logs still have what they typed.
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL
);
INSERT INTO "deleted_quizzes" VALUES('38504e8ff8e2',155306);
CREATE TABLE devices (
    drop_key TEXT PRIMARY KEY,
    token TEXT UNIQUE,  -- NULL once the sitting has ended.
    student TEXT NOT NULL REFERENCES students ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "devices" VALUES('a050d3db8ada22fb81114f8240baabb259aa9fda9c95e40dd6374e4772d7f8e4','68219618a08b48851681f890fe08a835e82a373ac0395ade2fbaf7825a202196','6e7c1aa9b038');
INSERT INTO "devices" VALUES('5b8b5805e3151376dec7a24be5afc758326d897695d394ab8c7d6f447c60cdbf','a1f19a4032096d78423799bd9bddfbc23f1b777c8e37af3f3f3abd38d200de53','77485b2bca5a');
CREATE TABLE entries (
    student TEXT NOT NULL REFERENCES students ON DELETE CASCADE ON UPDATE CASCADE,
    assignment TEXT NOT NULL,
    writer TEXT NOT NULL,
    time INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    replaces TEXT,  -- JSON, and only on a revision.
    arrived INTEGER NOT NULL,  -- Milliseconds, by the server's clock.
    value TEXT NOT NULL,
    UNIQUE (student, assignment, writer, time)
);
INSERT INTO "entries" VALUES('6e7c1aa9b038','student','teacher',1798693139569,'name','','{}',1798693139570,'Ada');
INSERT INTO "entries" VALUES('77485b2bca5a','student','teacher',1798693139570,'name','','{}',1798693139570,'Ben');
INSERT INTO "entries" VALUES('b5b2a8d3eff1','student','teacher',1798693139570,'name','','{}',1798693139570,'Cy');
INSERT INTO "entries" VALUES('6e7c1aa9b038','1','6a2fc1d6909b',1798693140237,'right','nine',NULL,1798693140245,'4');
INSERT INTO "entries" VALUES('6e7c1aa9b038','1','6a2fc1d6909b',1798693140238,'right','eight',NULL,1798693140245,'5/36');
INSERT INTO "entries" VALUES('77485b2bca5a','1','49997130e417',1798693140256,'right','nine',NULL,1798693140257,'4');
INSERT INTO "entries" VALUES('77485b2bca5a','1','49997130e417',1798693140257,'right','eight',NULL,1798693140257,'1/11');
INSERT INTO "entries" VALUES('6e7c1aa9b038','1','6a2fc1d6909b',1798693140269,'draft','jail','{}',1798693140273,'7/5');
INSERT INTO "entries" VALUES('77485b2bca5a','612263','49997130e417',1798693140621,'draft','1/3','{}',1798693140626,'37/91');
INSERT INTO "entries" VALUES('77485b2bca5a','1','teacher',1798693141174,'feedback','eight','{}',1798693141174,'Nearly.');
CREATE TABLE game_tables (
    id TEXT PRIMARY KEY,
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    plan TEXT NOT NULL
);
INSERT INTO "game_tables" VALUES('f892803bf1c4','38504e8ff8e2','{"code":"HTZX","seats":[{"student":"6e7c1aa9b038","stood_in":false,"has_left":false},{"student":"77485b2bca5a","stood_in":false,"has_left":false}],"options":{"game":"deck","board":"us","extension":null,"house_rules":[],"short":false,"rounds":null,"deal":2,"seconds":60,"coach":false},"set_up":{"game":"classic","revision":2,"players":["Player 1","Player 2"],"settings":{"board":"us","board_revision":1,"strategy_deck":true,"deal":2}},"seed":"441719457019310016307384694474644869305"}');
CREATE TABLE gradebook_entries (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    id TEXT NOT NULL,
    key TEXT NOT NULL,
    entry TEXT NOT NULL,  -- JSON.
    PRIMARY KEY (class, id)
);
INSERT INTO "gradebook_entries" VALUES('38504e8ff8e2','gradebook/00325e2013eb.1798693141138','1/77485b2bca5a/eight','{"time": 1798693141138, "writer": "00325e2013eb", "student": "38504e8ff8e2", "assignment": "gradebook", "kind": "mark", "key": "1/77485b2bca5a/eight", "value": "{\"points\":0.5,\"comments\":[\"Nearly.\"]}", "replaces": {}}');
INSERT INTO "gradebook_entries" VALUES('38504e8ff8e2','gradebook/4f3996951914.1798693141221','1/seat-b5b2a8d3eff1/','{"time": 1798693141221, "writer": "4f3996951914", "student": "38504e8ff8e2", "assignment": "gradebook", "kind": "mark", "key": "1/seat-b5b2a8d3eff1/", "value": "{\"is_excused\":true}", "replaces": {}}');
CREATE TABLE held_comments (
    student TEXT NOT NULL REFERENCES students ON DELETE CASCADE ON UPDATE CASCADE,
    quiz INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (student, quiz, kind, key)
);
INSERT INTO "held_comments" VALUES('6e7c1aa9b038',612263,'comment','handed in/5','Well put.');
CREATE TABLE moves (
    game_table TEXT NOT NULL REFERENCES game_tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    action TEXT NOT NULL,
    seen INTEGER NOT NULL,
    PRIMARY KEY (game_table, number)
) WITHOUT ROWID

;
INSERT INTO "moves" VALUES('f892803bf1c4',0,0,'"roll"',0);
INSERT INTO "moves" VALUES('f892803bf1c4',1,0,'"pass"',1);
INSERT INTO "moves" VALUES('f892803bf1c4',2,1,'"roll"',2);
INSERT INTO "moves" VALUES('f892803bf1c4',3,1,'"pass"',3);
INSERT INTO "moves" VALUES('f892803bf1c4',4,1,'"roll"',4);
INSERT INTO "moves" VALUES('f892803bf1c4',5,1,'"pass"',5);
INSERT INTO "moves" VALUES('f892803bf1c4',6,1,'"buy"',6);
INSERT INTO "moves" VALUES('f892803bf1c4',7,0,'"roll"',7);
INSERT INTO "moves" VALUES('f892803bf1c4',8,0,'"pass"',8);
INSERT INTO "moves" VALUES('f892803bf1c4',9,0,'"buy"',9);
INSERT INTO "moves" VALUES('f892803bf1c4',10,1,'"roll"',10);
INSERT INTO "moves" VALUES('f892803bf1c4',11,1,'"pass"',11);
INSERT INTO "moves" VALUES('f892803bf1c4',12,1,'"buy"',12);
INSERT INTO "moves" VALUES('f892803bf1c4',13,0,'"roll"',13);
INSERT INTO "moves" VALUES('f892803bf1c4',14,0,'"pass"',14);
INSERT INTO "moves" VALUES('f892803bf1c4',15,0,'"buy"',15);
INSERT INTO "moves" VALUES('f892803bf1c4',16,1,'"roll"',16);
INSERT INTO "moves" VALUES('f892803bf1c4',17,1,'"pass"',17);
INSERT INTO "moves" VALUES('f892803bf1c4',18,1,'"buy"',18);
INSERT INTO "moves" VALUES('f892803bf1c4',19,0,'"roll"',19);
INSERT INTO "moves" VALUES('f892803bf1c4',20,0,'"pass"',20);
INSERT INTO "moves" VALUES('f892803bf1c4',21,1,'"roll"',21);
INSERT INTO "moves" VALUES('f892803bf1c4',22,1,'"pass"',22);
INSERT INTO "moves" VALUES('f892803bf1c4',23,1,'"buy"',23);
INSERT INTO "moves" VALUES('f892803bf1c4',24,0,'"roll"',24);
INSERT INTO "moves" VALUES('f892803bf1c4',25,0,'"pass"',25);
INSERT INTO "moves" VALUES('f892803bf1c4',26,0,'"buy"',26);
INSERT INTO "moves" VALUES('f892803bf1c4',27,1,'"roll"',27);
INSERT INTO "moves" VALUES('f892803bf1c4',28,1,'"pass"',28);
INSERT INTO "moves" VALUES('f892803bf1c4',29,0,'"roll"',29);
CREATE TABLE paces (class TEXT PRIMARY KEY REFERENCES classes ON DELETE CASCADE, pace TEXT NOT NULL);
INSERT INTO "paces" VALUES('38504e8ff8e2','{"is_paused":false,"hold":{"page":"lesson-1","lesson":1,"title":"1. Where will the first roll land?","ends":[1,2],"names":["most","least"],"labels":["2","3"]},"until":1798698547.2633195}');
CREATE TABLE quizzes (
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    title TEXT NOT NULL,
    length INTEGER NOT NULL,
    file TEXT NOT NULL,  -- The teacher's copy, as TOML.
    is_open INTEGER NOT NULL DEFAULT 0,
    is_released INTEGER NOT NULL DEFAULT 0,
    UNIQUE (class, number)
);
INSERT INTO "quizzes" VALUES('38504e8ff8e2',612263,'Friday quiz',5,'# THE TEACHER''S COPY, with answers. Give students the link or the students'' file.
# A monolab quiz. To list the bank''s questions, run: monolab quiz --list
version = 3
solutions = false
title = "Friday quiz"
id = "class-fbefa3c020d5"
questions = [
  "one-total",
  "mean-wait",
  { key = "bag", kind = "typed", question = "What is the chance of a red bead?", answer = "37/91" },
  { key = "coin", kind = "choice", question = "Which side was it?", options = ["Heads", "Tails"], answer = "Tails" },
  { key = "why", kind = "written", question = "Why is 7 the likeliest total?", answer = "MODEL: there are more ways." },
]
',1,0);
CREATE TABLE removed (student TEXT PRIMARY KEY);
INSERT INTO "removed" VALUES('bd390385554372873a64f9c160be0fd7ee12e94c225eedc9f9531ec8f2257cf3');
CREATE TABLE students (
    id TEXT PRIMARY KEY,
    class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    is_taken INTEGER NOT NULL DEFAULT 0,
    passphrase BLOB,
    size INTEGER NOT NULL DEFAULT 0,  -- Of their log, in bytes.
    entries INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "students" VALUES('6e7c1aa9b038','38504e8ff8e2',1,'Ada',1,X'B5A981263338F0117B64B07BB2A1FCCAEFD0C38F37BC07E98677F865A47ECE426AB993137106A21CBFF9A47E6A5C9EEBEF2B8B84C3A101055CA5762A045724FA11ADEA25AE46415B56DA7744B3B9780C',235,4);
INSERT INTO "students" VALUES('77485b2bca5a','38504e8ff8e2',2,'Ben',1,X'C67A73E77C9F81E67974F97C122B9354D2975616263BD543A5F19E27442711ACC5568D6B58EC2BD23C00E553EB4D87F14D0D515FDF46E3A461AD59F336838BBEC48A64DA85694FD96187283B08D55A27',304,5);
INSERT INTO "students" VALUES('b5b2a8d3eff1','38504e8ff8e2',3,'Cy',0,NULL,54,1);
CREATE TABLE teacher_browsers (token TEXT PRIMARY KEY);
INSERT INTO "teacher_browsers" VALUES('32020721c3039cd2f13e151866039fa514cb7d717fbe83fcc78d10890ce40e82');
CREATE INDEX students_of_class ON students (class);
CREATE INDEX devices_of_student ON devices (student)

;
CREATE INDEX revisions ON entries (student, assignment, kind, key) WHERE replaces IS NOT NULL

;
CREATE INDEX game_tables_of_class ON game_tables (class);
COMMIT;
PRAGMA user_version=1;
