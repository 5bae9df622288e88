import {stemmer} from 'stemmer';
import type {Language} from './languages.ts';
import {mappingOf} from './word-lists.ts';

const irregular = mappingOf('irregularForms');

const koreanEnding =
	/(에서는|으로는|합니다|입니다|습니다|에서|으로|에는|에게|부터|까지|한다|된다|하다|이다|하면|하고|해야|하지|는다|은|는|이|가|을|를|의|에|로|와|과|도|다)$/;

/** A word, in lower case, without its inflection. Outside English this only trims the commonest endings. */
export function stemOfWord(word: string, language: Language): string {
	if (language === 'ko') return word.replace(koreanEnding, '') || word;
	if (/^[a-z]+$/.test(word) && ['en', 'zh', 'ja'].includes(language)) {
		// Porter leaves "deployment" as "deploy" but turns "deploy" into "deploi".
		return stemmer(irregular.get(word) ?? word).replace(/(?<=..)y$/, 'i');
	}
	if (word.length <= 4) return word;
	const bare = /[a-z]/.test(word) ? word.normalize('NFD').replace(/[\u0300-\u036f]/g, '') : word;
	return bare.replace(/(?<=.{3})(ent|en|er|em|es|os|as|an|ar|[aeiosnt]|ами|ого|[аеиоуыя][вмйхея]?)$/, '');
}
