import * as de from './words/de.ts';
import * as en from './words/en.ts';
import * as es from './words/es.ts';
import * as fr from './words/fr.ts';
import type {Grammar} from './words/grammar.ts';
import * as it from './words/it.ts';
import * as ja from './words/ja.ts';
import * as ko from './words/ko.ts';
import * as nl from './words/nl.ts';
import * as pl from './words/pl.ts';
import * as pt from './words/pt.ts';
import * as ru from './words/ru.ts';
import * as zh from './words/zh.ts';

/** The languages that put spaces between words. Of two that fit a text equally well, the first is taken. */
export const alphabeticLanguages = ['en', 'de', 'fr', 'es', 'pt', 'it', 'nl', 'pl', 'ru'] as const;

export const cjkLanguages = ['zh', 'ja', 'ko'] as const;

export const languages = [...alphabeticLanguages, ...cjkLanguages] as const;

export type Language = (typeof languages)[number];

type Vocabulary = {readonly grammar: Grammar; readonly lists: en.WordLists};

export const vocabularies: Readonly<Record<Language, Vocabulary>> = {en, de, fr, es, pt, it, nl, pl, ru, zh, ja, ko};

export function isCjk(language: Language): boolean {
	return cjkLanguages.some(cjk => cjk === language);
}
