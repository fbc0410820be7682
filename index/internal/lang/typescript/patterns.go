package typescript

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

const (
	verbs   = "get post put patch delete del head options all"
	routers = "app *App " + anyRouter + " *Router routes *Routes server fastify"
)

// builtinPatterns are the call shapes of common frameworks. The first that yields a key wins.
var builtinPatterns = slices.Concat(
	// Meteor, with the wrappers that are usual around it.
	calls("Meteor.methods server.methods", lang.KeyPattern{Kind: facts.KeyMethod, Registers: true, Property: "*"}),
	calls("Meteor.call Meteor.callAsync Meteor.callPromise Meteor.apply Meteor.applyAsync useMethod useMethodData "+
		"usePolledMethodData callWithErrorHandling callMethod call", lang.KeyPattern{Kind: facts.KeyMethod}),
	calls("ValidatedMethod", lang.KeyPattern{Kind: facts.KeyMethod, Registers: true, Property: "name"}),
	calls("Meteor.publish", lang.KeyPattern{Kind: facts.KeyMethod, Registers: true}),
	calls("Meteor.subscribe", lang.KeyPattern{Kind: facts.KeyMethod}),
	calls("slashCommands.add", lang.KeyPattern{Kind: facts.KeyMethod, Registers: true, Property: "command"}),
	calls("slashCommands.add", lang.KeyPattern{Kind: facts.KeyMethod, Registers: true}),
	calls("slashCommands.run", lang.KeyPattern{Kind: facts.KeyMethod}),

	// Hooks, broadcasts and streams.
	calls("callbacks.add *.onEvent *.onAll *.onLogged *.onUser", lang.KeyPattern{Kind: facts.KeyEvent, Registers: true}),
	calls("*.onRoom *.onVisitor", lang.KeyPattern{Kind: facts.KeyEvent, Registers: true, Argument: 1}),
	[]lang.KeyPattern{{Kind: facts.KeyEvent, Registers: true, Property: "hook", NeedsHandler: true}},
	calls("callbacks.run callbacks.runAsync broadcast *.broadcast *.broadcastLocal *.notifyAll* *.notifyLogged*",
		lang.KeyPattern{Kind: facts.KeyEvent}),
	calls("*.broadcastToServices *.notifyUser* *.notifyRoom *.notifyRoomInThisInstance", lang.KeyPattern{Kind: facts.KeyEvent, Argument: 1}),
	calls("*.Streamer", lang.KeyPattern{Kind: facts.KeyEvent}),
	calls("useStream", lang.KeyPattern{Kind: facts.KeyEvent, Registers: true}),

	// Settings.
	calls("settingsRegistry.add settings.add", lang.KeyPattern{Kind: facts.KeySetting, Registers: true}),
	calls("*.add", lang.KeyPattern{Kind: facts.KeySetting, Registers: true, Within: "*.addGroup"}),
	calls("settings.get settings.has settings.set settings.watch* settings.change* settings.onload useSetting useSettingSetValue "+
		"useSettingStructure Settings.*ById Settings.findOne Settings.findNotHiddenPublic", lang.KeyPattern{Kind: facts.KeySetting}),

	// Services and models behind a proxy.
	calls("registerModel", lang.KeyPattern{Kind: facts.KeyService, Registers: true}),
	[]lang.KeyPattern{{Call: "extends *ServiceClass*", Kind: facts.KeyService, Registers: true, Property: "name"}},
	calls("proxify proxifyWithWait", lang.KeyPattern{Kind: facts.KeyService}),

	// NestJS.
	calls("@Get @Post @Put @Patch @Delete @Head @Options @All @Sse",
		lang.KeyPattern{Kind: facts.KeyRoute, Registers: true, Within: "@Controller"}),
	calls("@OnEvent @EventPattern @SubscribeMessage", lang.KeyPattern{Kind: facts.KeyEvent, Registers: true}),
	calls("@MessagePattern", lang.KeyPattern{Kind: facts.KeyMethod, Registers: true, Property: "cmd"}),
	calls("client.send *Client.send", lang.KeyPattern{Kind: facts.KeyMethod, Property: "cmd"}),
	calls("@MessagePattern", lang.KeyPattern{Kind: facts.KeyMethod, Registers: true}),
	calls("client.send *Client.send", lang.KeyPattern{Kind: facts.KeyMethod}),

	// Electron.
	calls("ipcMain.handle ipcMain.handleOnce", lang.KeyPattern{Kind: facts.KeyMethod, Registers: true}),
	calls("ipcRenderer.invoke", lang.KeyPattern{Kind: facts.KeyMethod}),

	// Routers in the manner of Express, and their clients.
	methods(routers, "use route register", lang.KeyPattern{Kind: facts.KeyRoute, Mounts: true}),
	methods(routers, "route", lang.KeyPattern{Kind: facts.KeyRoute, Registers: true, Prefix: "/", Property: "url"}),
	methods(routers, "route", lang.KeyPattern{Kind: facts.KeyRoute, Registers: true, Prefix: "/", Property: "path"}),
	calls("axios *.request", lang.KeyPattern{Kind: facts.KeyRoute, Prefix: "/", Property: "url"}),
	calls("*.addRoute", lang.KeyPattern{Kind: facts.KeyRoute, Registers: true}),
	calls("*.route", lang.KeyPattern{Kind: facts.KeyRoute, Registers: true, Prefix: "/"}),
	methods(routers, verbs, lang.KeyPattern{Kind: facts.KeyRoute, Registers: true, Prefix: "/"}),
	methods("*", verbs, lang.KeyPattern{Kind: facts.KeyRoute, Registers: true, Prefix: "/", NeedsHandler: true}),
	// Koa's router takes a name before the path, and a path without a slash.
	methods(anyRouter, verbs, lang.KeyPattern{Kind: facts.KeyRoute, Registers: true, Prefix: "/", Argument: 1}),
	methods(anyRouter, verbs, lang.KeyPattern{Kind: facts.KeyRoute, Registers: true, NeedsHandler: true}),
	methods("*", "get post put patch delete del head upload", lang.KeyPattern{Kind: facts.KeyRoute, Prefix: "/"}),
	methods("APIClient APIClient.v1", "get post put delete upload", lang.KeyPattern{Kind: facts.KeyRoute}),
	calls("fetch axios useEndpoint* useUpload useSWR", lang.KeyPattern{Kind: facts.KeyRoute, Prefix: "/", Argument: lang.AnyArgument}),

	// Emitters.
	calls("*.on *.once *.addListener *.prependListener *.prependOnceListener", lang.KeyPattern{Kind: facts.KeyEvent, Registers: true, Scoped: true}),
	calls("*.emit *.emitAsync *.emitWithoutBroadcast", lang.KeyPattern{Kind: facts.KeyEvent, Scoped: true}),
	calls("bus.subscribe *Bus.subscribe pubsub.subscribe *PubSub.subscribe", lang.KeyPattern{Kind: facts.KeyEvent, Registers: true, Scoped: true}),
	calls("bus.publish *Bus.publish pubsub.publish *PubSub.publish", lang.KeyPattern{Kind: facts.KeyEvent, Scoped: true}),
)

func calls(callees string, p lang.KeyPattern) []lang.KeyPattern {
	var patterns []lang.KeyPattern
	for p.Call = range strings.FieldsSeq(callees) {
		patterns = append(patterns, p)
	}
	return patterns
}

func methods(receivers, names string, p lang.KeyPattern) []lang.KeyPattern {
	var patterns []lang.KeyPattern
	for receiver := range strings.FieldsSeq(receivers) {
		patterns = append(patterns, calls(receiver+"."+strings.ReplaceAll(names, " ", " "+receiver+"."), p)...)
	}
	return patterns
}

// A patternTable finds the patterns that a callee's last name allows.
type patternTable struct {
	all     []lang.KeyPattern
	byLast  map[string][]int // places in all, by the last name of the pattern's Call
	globs   []string         // those of the last names that hold a "*"
	objects []*lang.KeyPattern
	classes []*lang.KeyPattern
	byName  map[string][]*lang.KeyPattern // filled as names are met
}

func newPatternTable(own []lang.KeyPattern) patternTable {
	t := patternTable{all: slices.Concat(own, builtinPatterns), byLast: map[string][]int{}, byName: map[string][]*lang.KeyPattern{}}
	for i := range t.all {
		p := &t.all[i]
		last := p.Call[strings.LastIndexAny(p.Call, ".@")+1:]
		if strings.Contains(last, "*") && t.byLast[last] == nil {
			t.globs = append(t.globs, last)
		}
		if t.byLast[last] = append(t.byLast[last], i); p.Call == "" {
			t.objects = append(t.objects, p)
		} else if strings.HasPrefix(p.Call, "extends ") {
			t.classes = append(t.classes, p)
		}
	}
	return t
}

func (t *patternTable) named(name string) []*lang.KeyPattern {
	found, ok := t.byName[name]
	if !ok {
		places := slices.Clone(t.byLast[name])
		for _, glob := range t.globs {
			if matchesGlob(glob, name) {
				places = append(places, t.byLast[glob]...)
			}
		}
		slices.Sort(places)
		for _, i := range places {
			found = append(found, &t.all[i])
		}
		t.byName[strings.Clone(name)] = found
	}
	return found
}

func matchesGlob(glob, text string) bool {
	if glob != "" && text != "" && glob[0] != '*' && glob[0] != text[0] {
		return false
	}
	head, rest, starred := strings.Cut(glob, "*")
	if !starred {
		return glob == text
	}
	text, ok := strings.CutPrefix(text, head)
	for ; ok; text = text[1:] {
		if matchesGlob(rest, text) {
			return true
		}
		if text == "" {
			break
		}
	}
	return false
}
