import type {Agent} from './agent.ts';
import {errorFor} from './api-failure.ts';
import {replyIn} from './api-reply.ts';
import {type ApiSettings, bodyFor, type Dialect, firstDialect, nextDialect} from './api-request.ts';
import {isLoopback} from './loopback.ts';

/** Any server that speaks OpenAI's chat completions. */
export function apiAgent(base: URL, settings: ApiSettings): Agent {
	const {model} = settings;
	const url = new URL(base);
	url.pathname = `${base.pathname.replace(/\/(chat\/completions\/?)?$/, '') || '/v1'}/chat/completions`;
	const keyName = keyNameFor(url);
	const key = keyName && process.env[keyName];
	const isLocal = isLoopback(url);
	const address = url.origin + url.pathname;
	// By kind of question, since a server may refuse one schema and take the others.
	const acceptedDialects = new Map<string, Dialect>();
	return {
		author: model ? `${model} (${url.host})` : url.host,
		destination: model ? `${address}, for the model ${model}` : address,
		isLocal,
		describe: () => ({command: `POST ${address}`, variables: keyName ? [keyName] : []}),
		async call(request, signal) {
			const {post} = await import('./http.ts');
			let dialect = acceptedDialects.get(request.kind) ?? firstDialect(isLocal, settings);
			for (;;) {
				const result = await post(url, bodyFor(request, dialect, model), key, signal);
				if (typeof result === 'string') {
					acceptedDialects.set(request.kind, dialect);
					return replyIn(result, address);
				}
				const next = nextDialect(dialect, result, settings);
				if (!next) throw errorFor(url, result, key);
				dialect = next;
			}
		},
	};
}

/** OpenAI's key is in many environments, and goes to no other server. */
function keyNameFor({origin}: URL): string | undefined {
	const names = origin === 'https://api.openai.com' ? ['DREAM_API_KEY', 'OPENAI_API_KEY'] : ['DREAM_API_KEY'];
	return names.find(name => process.env[name]);
}
