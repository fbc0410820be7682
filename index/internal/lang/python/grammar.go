package python

import (
	"sync"

	"github.com/smacker/go-tree-sitter/python"

	"skel/index/internal/syntax"
)

var grammar = sync.OnceValue(func() *syntax.Grammar { return syntax.NewGrammar(python.GetLanguage(), kinds, fields) })

// Nodes that are handled alike share a kind. Those that start with t are tokens.
const (
	kComment = syntax.FirstKind + iota
	kBlock
	kStatement
	kImport
	kImportFrom
	kFutureImport
	kAliased
	kDotted
	kWildcard
	kDecorated
	kDecorator
	kFunction
	kLambda
	kClass
	kParameter
	kTypeParameters
	kTypeAlias
	kType
	kMemberType
	kAssignment
	kAugmented
	kWalrus
	kDelete
	kGlobal
	kNonlocal
	kReturn
	kExit
	kYield
	kAssert
	kIf
	kElif
	kElse
	kFor
	kForClause
	kIfClause
	kWithItem
	kExcept
	kAs
	kAsTarget
	kMatch
	kCase
	kCasePattern
	kClassPattern
	kKeywordPattern
	kName
	kAttribute
	kSubscript
	kSlice
	kCall
	kArguments
	kKeyword
	kSplat
	kDoubleSplat
	kAwait
	kNot
	kBoolean
	kBinary
	kConditional
	kParentheses
	kTuple
	kList
	kDictionary
	kPair
	kComprehension
	kString
	kStringContent
	kInterpolation
	kStrings
	kInteger
	kScalar
	kNone
	tAsync
	tAnd
	tFrom
	tPlus
	tPipe
)

var kinds = map[string]syntax.Kind{
	"comment": kComment, "line_continuation": kComment, "module": kBlock, "block": kBlock, "expression_statement": kStatement,
	"import_statement": kImport, "import_from_statement": kImportFrom, "future_import_statement": kFutureImport,
	"aliased_import": kAliased, "dotted_name": kDotted, "wildcard_import": kWildcard,
	"decorated_definition": kDecorated, "decorator": kDecorator, "function_definition": kFunction, "lambda": kLambda,
	"class_definition": kClass, "default_parameter": kParameter, "typed_parameter": kParameter, "typed_default_parameter": kParameter,
	"type_parameter": kTypeParameters, "type_alias_statement": kTypeAlias, "type": kType, "member_type": kMemberType,
	"assignment": kAssignment, "augmented_assignment": kAugmented, "named_expression": kWalrus, "delete_statement": kDelete,
	"global_statement": kGlobal, "nonlocal_statement": kNonlocal, "return_statement": kReturn,
	"raise_statement": kExit, "continue_statement": kExit, "break_statement": kExit, "yield": kYield, "assert_statement": kAssert,
	"if_statement": kIf, "elif_clause": kElif, "while_statement": kElif, "else_clause": kElse,
	"for_statement": kFor, "for_in_clause": kForClause, "if_clause": kIfClause,
	"with_item": kWithItem, "except_clause": kExcept, "except_group_clause": kExcept, "as_pattern": kAs, "as_pattern_target": kAsTarget,
	"match_statement": kMatch, "case_clause": kCase, "case_pattern": kCasePattern, "class_pattern": kClassPattern, "keyword_pattern": kKeywordPattern,
	"identifier": kName, "attribute": kAttribute, "subscript": kSubscript, "slice": kSlice,
	"call": kCall, "argument_list": kArguments, "keyword_argument": kKeyword,
	"list_splat": kSplat, "list_splat_pattern": kSplat, "splat_pattern": kSplat,
	"dictionary_splat": kDoubleSplat, "dictionary_splat_pattern": kDoubleSplat,
	"await": kAwait, "not_operator": kNot, "boolean_operator": kBoolean, "binary_operator": kBinary,
	"conditional_expression": kConditional, "parenthesized_expression": kParentheses,
	"tuple": kTuple, "expression_list": kTuple, "pattern_list": kTuple, "tuple_pattern": kTuple,
	"list": kList, "list_pattern": kList, "set": kList, "dictionary": kDictionary, "pair": kPair,
	"list_comprehension": kComprehension, "set_comprehension": kComprehension, "dictionary_comprehension": kComprehension,
	"generator_expression": kComprehension, "string": kString, "string_content": kStringContent, "concatenated_string": kStrings,
	"interpolation": kInterpolation, "integer": kInteger, "float": kScalar, "true": kScalar, "false": kScalar, "comparison_operator": kScalar, "unary_operator": kScalar, "none": kNone,
	"'async'": tAsync, "'and'": tAnd, "'from'": tFrom, "'+'": tPlus, "'|'": tPipe,
}

const (
	fAlias syntax.Field = iota + 1
	fArguments
	fAttribute
	fBody
	fCondition
	fFunction
	fLeft
	fModule
	fName
	fObject
	fParameters
	fRight
	fSubscript
	fType
	fTypeParameters
	fValue
)

var fields = map[string]syntax.Field{
	"alias": fAlias, "arguments": fArguments, "superclasses": fArguments, "attribute": fAttribute, "body": fBody, "consequence": fBody,
	"condition": fCondition, "function": fFunction, "left": fLeft, "key": fLeft, "module_name": fModule, "name": fName, "object": fObject,
	"parameters": fParameters, "right": fRight, "subscript": fSubscript, "type": fType, "return_type": fType,
	"type_parameters": fTypeParameters, "value": fValue, "subject": fValue,
}
