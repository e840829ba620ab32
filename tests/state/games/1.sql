BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'wolfclerk','001 first schema','2026-12-25 12:21:29.932420+00:00');
CREATE TABLE "accounts" (
   "member" TEXT,
   "name" TEXT,
   PRIMARY KEY ("member", "name")
);
INSERT INTO "accounts" VALUES('1','Wren');
INSERT INTO "accounts" VALUES('2','Overseer');
INSERT INTO "accounts" VALUES('3','Tamsin');
INSERT INTO "accounts" VALUES('4','Dovetail');
INSERT INTO "accounts" VALUES('5','Nettle');
CREATE TABLE "closings" (
   "phase" INTEGER PRIMARY KEY,
   "read_began" TEXT NOT NULL
);
INSERT INTO "closings" VALUES(1,'2026-03-02T20:01:00.000000+00:00');
CREATE TABLE "decisions" (
   "id" INTEGER PRIMARY KEY,
   "phase" INTEGER NOT NULL,
   "made" TEXT NOT NULL,
   "decision" TEXT NOT NULL,
   "reason" TEXT NOT NULL,
   "withdrawn" TEXT
);
INSERT INTO "decisions" VALUES(1,1,'2026-03-02T20:01:00.000000+00:00','{"key":"v103","revision":"1","counts":true,"target":"Marrow","days":[],"kind":"ruling"}','',NULL);
INSERT INTO "decisions" VALUES(2,1,'2026-03-02T20:01:00.000000+00:00','{"key":"v102","revision":"2","counts":true,"target":"Marrow","days":[],"kind":"ruling"}','',NULL);
INSERT INTO "decisions" VALUES(3,1,'2026-03-02T20:01:00.000000+00:00','{"seat":"Kestrel","action":"hunt","at":"2026-03-02T20:01:00Z","target":"Oxbow","days":[],"kind":"entry"}','',NULL);
INSERT INTO "decisions" VALUES(4,1,'2026-03-02T20:01:00.000000+00:00','{"name":"tie","value":"none","kind":"setting"}','',NULL);
INSERT INTO "decisions" VALUES(5,1,'2026-03-02T20:01:00.000000+00:00','{"seat":"Aldric","at":"2026-03-02T20:01:00Z","kind":"modkill"}','','2026-03-02T20:01:00.000000+00:00');
INSERT INTO "decisions" VALUES(6,1,'2026-03-02T20:01:00.000000+00:00','{"at":"2026-03-02T20:01:00Z","kind":"publication"}','',NULL);
INSERT INTO "decisions" VALUES(7,2,'2026-03-03T09:00:00.000000+00:00','{"seat":"Grimsby","newcomer":"Nettle","since":"2026-03-03T09:00:00Z","kind":"substitution"}','',NULL);
INSERT INTO "decisions" VALUES(8,2,'2026-03-03T09:00:00.000000+00:00','{"seat":"Tamsin","role":"guardian_angel","pack":null,"kind":"role"}','',NULL);
INSERT INTO "decisions" VALUES(9,2,'2026-03-03T09:00:00.000000+00:00','{"phase":2,"at":"2026-03-03T21:00:00Z","kind":"deadline"}','',NULL);
INSERT INTO "decisions" VALUES(10,2,'2026-03-03T09:00:00.000000+00:00','{"seat":"Sable Fox","action":"absence","at":"2026-03-03T09:00:00Z","target":null,"days":["2026-03-03"],"kind":"entry"}','',NULL);
CREATE TABLE "notes" (
   "name" TEXT PRIMARY KEY,
   "value" TEXT NOT NULL
);
INSERT INTO "notes" VALUES('setup','{"ruleset":"werewolf","thread":"77","starts":"2026-03-01T20:30:00Z","first_deadline":"2026-03-02T20:00:00Z","every_seconds":86400,"timezone":"UTC","opening":"day","settings":{},"position":{"players":{"Wren":{"role":"seer","pack":null,"alive":true,"misses":0,"zombie":false,"last_targets":{}},"Pellinore":{"role":"guardian_angel","pack":null,"alive":true,"misses":0,"zombie":false,"last_targets":{}},"Marrow":{"role":"werewolf","pack":"wolves","alive":true,"misses":0,"zombie":false,"last_targets":{}},"Kestrel":{"role":"werewolf","pack":"wolves","alive":true,"misses":0,"zombie":false,"last_targets":{}},"Aldric":{"role":"villager","pack":null,"alive":true,"misses":0,"zombie":false,"last_targets":{}},"Tamsin":{"role":"villager","pack":null,"alive":true,"misses":0,"zombie":false,"last_targets":{}},"Oxbow":{"role":"villager","pack":null,"alive":true,"misses":0,"zombie":false,"last_targets":{}},"Dovetail":{"role":"villager","pack":null,"alive":true,"misses":0,"zombie":false,"last_targets":{}},"Grimsby":{"role":"villager","pack":null,"alive":true,"misses":0,"zombie":false,"last_targets":{}},"Sable Fox":{"role":"villager","pack":null,"alive":true,"misses":0,"zombie":false,"last_targets":{}}},"counters":{},"winner":null,"winners":[]}}');
INSERT INTO "notes" VALUES('reads','{"tried":"2026-03-03T09:00:00Z","thread":"2026-03-03T09:00:00Z","inbox":"2026-03-03T09:00:00Z","whole_thread":"2026-03-03T09:00:00Z","whole_inbox":"2026-03-03T09:00:00Z","page":1,"page_size":null,"conversations":{"108":"2026-03-03T09:00:00+00:00 0 11"},"wait_until":null,"alarm":null}');
INSERT INTO "notes" VALUES('seed','{"secret":"35061c5f5e86735b69ebd70a65c430da"}');
INSERT INTO "notes" VALUES('shown','{"phase":1,"update":"[SIZE=5][B]Lite 412: Day 1 and Night 1[/B][/SIZE]\n\n[B]Final count[/B]\n\n[B]Marrow: 2[/B]\nWren ([URL=http://127.0.0.1:8077/posts/102/]#2[/URL])\nTamsin ([URL=http://127.0.0.1:8077/posts/103/]#3[/URL])\n\n[B]Not voting (7):[/B] Pellinore, Marrow, Kestrel, Aldric, Oxbow, Grimsby, Sable Fox\n[B]Away:[/B] Dovetail\n\n[B]Marrow[/B] (Werewolf) was lynched.\n[B]Oxbow[/B] (Villager) was hunted.\n\n[B]Alive (8):[/B] Wren, Pellinore, Kestrel, Aldric, Tamsin, Dovetail, Grimsby, Sable Fox\n\n[B]Day 2 begins.[/B] Votes and orders are due by [B]Tuesday 3 March, 20:00 UTC[/B]."}');
CREATE TABLE "posts" (
   "channel" TEXT,
   "id" TEXT,
   "time" TEXT NOT NULL,
   "number" INTEGER,
   "deleted" INTEGER NOT NULL,
   PRIMARY KEY ("channel", "id")
);
INSERT INTO "posts" VALUES('inbox','106','2026-03-02T09:00:00.000000+00:00',NULL,0);
INSERT INTO "posts" VALUES('thread','101','2026-03-01T20:30:00.000000+00:00',1,0);
INSERT INTO "posts" VALUES('thread','102','2026-03-02T09:00:00.000000+00:00',2,0);
INSERT INTO "posts" VALUES('thread','103','2026-03-02T09:00:00.000000+00:00',3,0);
INSERT INTO "posts" VALUES('thread','104','2026-03-02T09:00:00.000000+00:00',4,0);
INSERT INTO "posts" VALUES('inbox','109','2026-03-03T09:00:00.000000+00:00',NULL,0);
INSERT INTO "posts" VALUES('thread','107','2026-03-03T09:00:00.000000+00:00',5,0);
CREATE TABLE "records" (
   "decision" INTEGER PRIMARY KEY REFERENCES "decisions"("id"),
   "record" TEXT NOT NULL
);
INSERT INTO "records" VALUES(6,'{"number":1,"name":"Day 1","deadline":"2026-03-02T20:00:00Z","published":"2026-03-02T20:01:00Z","time_given":false,"next_deadline":"2026-03-03T20:00:00Z","position":{"players":{"Wren":{"role":"seer","pack":null,"alive":true,"misses":0,"zombie":false,"last_targets":{"scan":"Kestrel"}},"Pellinore":{"role":"guardian_angel","pack":null,"alive":true,"misses":1,"zombie":false,"last_targets":{}},"Marrow":{"role":"werewolf","pack":"wolves","alive":false,"misses":0,"zombie":false,"last_targets":{}},"Kestrel":{"role":"werewolf","pack":"wolves","alive":true,"misses":1,"zombie":false,"last_targets":{"hunt":"Oxbow"}},"Aldric":{"role":"villager","pack":null,"alive":true,"misses":1,"zombie":false,"last_targets":{}},"Tamsin":{"role":"villager","pack":null,"alive":true,"misses":0,"zombie":false,"last_targets":{}},"Oxbow":{"role":"villager","pack":null,"alive":false,"misses":1,"zombie":false,"last_targets":{}},"Dovetail":{"role":"villager","pack":null,"alive":true,"misses":0,"zombie":false,"last_targets":{}},"Grimsby":{"role":"villager","pack":null,"alive":true,"misses":1,"zombie":false,"last_targets":{}},"Sable Fox":{"role":"villager","pack":null,"alive":true,"misses":1,"zombie":false,"last_targets":{}}},"counters":{"next hunt turn":1,"deadlines without a death":0},"winner":null,"winners":[]},"events":[{"kind":"death","audience":{"scope":"public","seats":[]},"seats":["Marrow"],"facts":{"cause":"lynched","role":"werewolf","pack":null}},{"kind":"act","audience":{"scope":"gm","seats":[]},"seats":["Wren","Kestrel"],"facts":{"ability":"scan","origin":"o106"}},{"kind":"act","audience":{"scope":"gm","seats":[]},"seats":["Kestrel","Oxbow"],"facts":{"ability":"hunt","origin":""}},{"kind":"death","audience":{"scope":"public","seats":[]},"seats":["Oxbow"],"facts":{"cause":"hunted","role":"villager","pack":null}},{"kind":"finding","audience":{"scope":"seats","seats":["Wren"]},"seats":["Kestrel"],"facts":{"result":"werewolf"}},{"kind":"win_check","audience":{"scope":"gm","seats":[]},"seats":[],"facts":{"goodies":7,"baddies":1,"packs":1,"side":null}}],"votes":{"Wren":"Marrow","Pellinore":null,"Marrow":null,"Kestrel":null,"Aldric":null,"Tamsin":"Marrow","Oxbow":null,"Dovetail":null,"Grimsby":null,"Sable Fox":null},"vote_readings":[{"key":"v102","action":"vote","seat":"Wren","source":{"author":"Wren","time":"2026-03-02T09:00:00Z","post":"102","number":2,"url":"http://127.0.0.1:8077/posts/102/","revision":"2","texts":["**Vote Marrow**","**Vote Oxbow**"]},"verdict":{"status":"counted","reason":"the GM''s ruling","target":"Marrow","likely":false,"candidates":[],"backups":[],"days":[]},"flag":null},{"key":"v103","action":"vote","seat":"Tamsin","source":{"author":"Tamsin","time":"2026-03-02T09:00:00Z","post":"103","number":3,"url":"http://127.0.0.1:8077/posts/103/","revision":"1","texts":["**Vote Marr**"]},"verdict":{"status":"counted","reason":"the GM''s ruling","target":"Marrow","likely":false,"candidates":[],"backups":[],"days":[]},"flag":null}],"order_readings":[{"key":"o106","action":"scan","seat":"Wren","source":{"author":"Wren","time":"2026-03-02T09:00:00Z","post":"106","number":null,"url":"http://127.0.0.1:8077/direct-messages/conversation.105/#convMessage-106","revision":"1","texts":["[Lite 412: Wren] Scan Kestrel"]},"verdict":{"status":"counted","reason":"exact name","target":"Kestrel","likely":false,"candidates":[],"backups":[],"days":[]},"flag":null},{"key":"","action":"hunt","seat":"Kestrel","source":{"author":"Kestrel","time":"2026-03-02T20:01:00Z","post":null,"number":null,"url":null,"revision":"","texts":[]},"verdict":{"status":"counted","reason":"entered by the GM","target":"Oxbow","likely":false,"candidates":[],"backups":[],"days":[]},"flag":null}],"absence_readings":[{"key":"a104","action":"absence","seat":"Dovetail","source":{"author":"Dovetail","time":"2026-03-02T09:00:00Z","post":"104","number":4,"url":"http://127.0.0.1:8077/posts/104/","revision":"1","texts":["Away until Tuesday"]},"verdict":{"status":"counted","reason":"declared","target":null,"likely":false,"candidates":[],"backups":[],"days":["2026-03-02","2026-03-03"]},"flag":null}],"drafts":{"final_count":"[SIZE=5][B]Day 1 final count[/B][/SIZE]\nThe last post in time was [URL=http://127.0.0.1:8077/posts/104/]#4[/URL].\n\n[B]Marrow: 2[/B]\nWren ([URL=http://127.0.0.1:8077/posts/102/]#2[/URL])\nTamsin ([URL=http://127.0.0.1:8077/posts/103/]#3[/URL])\n\n[B]Not voting (7):[/B] Pellinore, Marrow, Kestrel, Aldric, Oxbow, Grimsby, Sable Fox\n[B]Away:[/B] Dovetail","update":"[SIZE=5][B]Lite 412: Day 1 and Night 1[/B][/SIZE]\n\n[B]Final count[/B]\n\n[B]Marrow: 2[/B]\nWren ([URL=http://127.0.0.1:8077/posts/102/]#2[/URL])\nTamsin ([URL=http://127.0.0.1:8077/posts/103/]#3[/URL])\n\n[B]Not voting (7):[/B] Pellinore, Marrow, Kestrel, Aldric, Oxbow, Grimsby, Sable Fox\n[B]Away:[/B] Dovetail\n\n[B]Marrow[/B] (Werewolf) was lynched.\n[B]Oxbow[/B] (Villager) was hunted.\n\n[B]Alive (8):[/B] Wren, Pellinore, Kestrel, Aldric, Tamsin, Dovetail, Grimsby, Sable Fox\n\n[B]Day 2 begins.[/B] Votes and orders are due by [B]Tuesday 3 March, 20:00 UTC[/B].","results":{"Wren":"[B]For Wren only[/B]\nLite 412, Night 1\n\nYour scan shows [B]Kestrel[/B] as a [B]Werewolf[/B]."},"trace":"Marrow (Werewolf) is lynched.\nWren: scan Kestrel (o106).\nKestrel: hunt Oxbow (entered by the GM).\nOxbow (Villager) is hunted.\nWin check: 7 for the village, 1 in 1 pack. Play goes on."}}');
CREATE TABLE "versions" (
   "channel" TEXT,
   "id" TEXT,
   "version" INTEGER,
   "seen" TEXT NOT NULL,
   "post" TEXT NOT NULL,
   PRIMARY KEY ("channel", "id", "version")
);
INSERT INTO "versions" VALUES('inbox','106',1,'2026-03-02T09:00:00.000000+00:00','{"id":"106","author":"Wren","time":"2026-03-02T09:00:00Z","body":[{"text":"Scan Kestrel","bold":false,"struck":false,"quoted":false,"spoiler":false,"code":false,"colour":null,"size":null,"mention":null}],"edited":false,"number":null,"url":"http://127.0.0.1:8077/direct-messages/conversation.105/#convMessage-106","author_id":"1","subject":"Lite 412: Wren","readers":["Wren","Overseer"]}');
INSERT INTO "versions" VALUES('thread','101',1,'2026-03-02T09:00:00.000000+00:00','{"id":"101","author":"Overseer","time":"2026-03-01T20:30:00Z","body":[{"text":"Vote in bold, like this: ","bold":false,"struck":false,"quoted":false,"spoiler":false,"code":false,"colour":null,"size":null,"mention":null},{"text":"Vote Wren","bold":true,"struck":false,"quoted":false,"spoiler":false,"code":false,"colour":null,"size":null,"mention":null}],"edited":false,"number":1,"url":"http://127.0.0.1:8077/posts/101/","author_id":"2","subject":"","readers":[]}');
INSERT INTO "versions" VALUES('thread','102',1,'2026-03-02T09:00:00.000000+00:00','{"id":"102","author":"Wren","time":"2026-03-02T09:00:00Z","body":[{"text":"Vote Marrow","bold":true,"struck":false,"quoted":false,"spoiler":false,"code":false,"colour":null,"size":null,"mention":null}],"edited":false,"number":2,"url":"http://127.0.0.1:8077/posts/102/","author_id":"1","subject":"","readers":[]}');
INSERT INTO "versions" VALUES('thread','103',1,'2026-03-02T09:00:00.000000+00:00','{"id":"103","author":"Tamsin","time":"2026-03-02T09:00:00Z","body":[{"text":"Vote Marr","bold":true,"struck":false,"quoted":false,"spoiler":false,"code":false,"colour":null,"size":null,"mention":null}],"edited":false,"number":3,"url":"http://127.0.0.1:8077/posts/103/","author_id":"3","subject":"","readers":[]}');
INSERT INTO "versions" VALUES('thread','104',1,'2026-03-02T09:00:00.000000+00:00','{"id":"104","author":"Dovetail","time":"2026-03-02T09:00:00Z","body":[{"text":"Away until Tuesday","bold":false,"struck":false,"quoted":false,"spoiler":false,"code":false,"colour":null,"size":null,"mention":null}],"edited":false,"number":4,"url":"http://127.0.0.1:8077/posts/104/","author_id":"4","subject":"","readers":[]}');
INSERT INTO "versions" VALUES('thread','102',2,'2026-03-02T20:01:00.000000+00:00','{"id":"102","author":"Wren","time":"2026-03-02T09:00:00Z","body":[{"text":"Vote Oxbow","bold":true,"struck":false,"quoted":false,"spoiler":false,"code":false,"colour":null,"size":null,"mention":null}],"edited":false,"number":2,"url":"http://127.0.0.1:8077/posts/102/","author_id":"1","subject":"","readers":[]}');
INSERT INTO "versions" VALUES('inbox','109',1,'2026-03-03T09:00:00.000000+00:00','{"id":"109","author":"Tamsin","time":"2026-03-03T09:00:00Z","body":[{"text":"Guard Wren","bold":false,"struck":false,"quoted":false,"spoiler":false,"code":false,"colour":null,"size":null,"mention":null}],"edited":false,"number":null,"url":"http://127.0.0.1:8077/direct-messages/conversation.108/#convMessage-109","author_id":"3","subject":"Lite 412: Tamsin","readers":["Tamsin","Overseer"]}');
INSERT INTO "versions" VALUES('thread','107',1,'2026-03-03T09:00:00.000000+00:00','{"id":"107","author":"Nettle","time":"2026-03-03T09:00:00Z","body":[{"text":"Vote Kestrel","bold":true,"struck":false,"quoted":false,"spoiler":false,"code":false,"colour":null,"size":null,"mention":null}],"edited":false,"number":5,"url":"http://127.0.0.1:8077/posts/107/","author_id":"5","subject":"","readers":[]}');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX "idx_posts_channel_time"
    ON "posts" ("channel", "time");
COMMIT;
