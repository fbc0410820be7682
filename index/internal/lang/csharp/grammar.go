package csharp

import (
	"sync"

	"github.com/smacker/go-tree-sitter/csharp"

	"skel/index/internal/syntax"
)

var grammar = sync.OnceValue(func() *syntax.Grammar { return syntax.NewGrammar(csharp.GetLanguage(), kinds, fields) })

// Nodes that are handled alike share a kind.
const (
	kComment = syntax.FirstKind + iota
	kModifier
	kAttributes
	kAttribute
	kUsing
	kNamespace
	kFileNamespace
	kClass
	kInterface
	kEnum
	kRecord
	kDelegate
	kBody
	kEnumMember
	kField
	kProperty
	kIndexer
	kMethod
	kOperator
	kConstructor
	kDestructor
	kLocalFunction
	kAccessors
	kAccessor
	kArrow
	kExplicitInterface
	kBases
	kBaseCall
	kConstructorCall
	kTypeParameters
	kTypeParameter
	kConstraints
	kParameters
	kParameter
	kImplicitParameter
	kVariables
	kDeclarator
	kIdentifier
	kGenericName
	kQualifiedName
	kAliasedName
	kTypeArguments
	kVar
	kPredefined
	kArrayType
	kNullableType
	kWrappedType
	kTupleType
	kTupleElement
	kBlock
	kScope
	kForEach
	kCatch
	kSwitch
	kSwitchSection
	kSwitchExpression
	kSwitchArm
	kExpressionStatement
	kReturn
	kYield
	kGoto
	kLabeled
	kDeclaration
	kDesignations
	kDiscard
	kVarPattern
	kRecursivePattern
	kConstantPattern
	kPositionalClause
	kPropertyClause
	kSubpattern
	kIs
	kAs
	kMember
	kElement
	kBrackets
	kCall
	kArguments
	kArgument
	kNew
	kImplicitNew
	kNewArray
	kImplicitArray
	kAnonymousObject
	kInitializer
	kWith
	kWithEntry
	kLambda
	kCast
	kParenthesized
	kTernary
	kAssignment
	kBinary
	kUnary
	kAwait
	kTypeof
	kDefault
	kTuple
	kRange
	kQuery
	kFrom
	kJoin
	kJoinInto
	kLet
	kSelect
	kGroup
	kThis
	kBase
	kString
	kInterpolated
	kInterpolation
	kStringContent
	kLiteral
)

const (
	fAlternative syntax.Field = 1 + iota
	fBody
	fCondition
	fConsequence
	fExpression
	fFunction
	fLeft
	fName
	fQualifier
	fRight
	fType
	fValue
)

var kinds = map[string]syntax.Kind{
	"comment": kComment, "modifier": kModifier, "attribute_list": kAttributes, "attribute": kAttribute,
	"using_directive": kUsing, "namespace_declaration": kNamespace, "file_scoped_namespace_declaration": kFileNamespace,
	"class_declaration": kClass, "struct_declaration": kClass, "interface_declaration": kInterface, "enum_declaration": kEnum,
	"record_declaration": kRecord, "delegate_declaration": kDelegate, "declaration_list": kBody,
	"enum_member_declaration_list": kBody, "enum_member_declaration": kEnumMember, "field_declaration": kField,
	"event_field_declaration": kField, "property_declaration": kProperty, "event_declaration": kProperty,
	"indexer_declaration": kIndexer, "method_declaration": kMethod, "operator_declaration": kOperator,
	"conversion_operator_declaration": kOperator, "constructor_declaration": kConstructor,
	"destructor_declaration": kDestructor, "local_function_statement": kLocalFunction, "accessor_list": kAccessors,
	"accessor_declaration": kAccessor, "arrow_expression_clause": kArrow, "explicit_interface_specifier": kExplicitInterface,
	"base_list": kBases, "primary_constructor_base_type": kBaseCall, "constructor_initializer": kConstructorCall,
	"type_parameter_list": kTypeParameters, "type_parameter": kTypeParameter, "type_parameter_constraints_clause": kConstraints,
	"parameter_list": kParameters, "bracketed_parameter_list": kParameters, "parameter": kParameter,
	"implicit_parameter": kImplicitParameter, "variable_declaration": kVariables, "variable_declarator": kDeclarator,
	"identifier": kIdentifier, "generic_name": kGenericName, "qualified_name": kQualifiedName,
	"alias_qualified_name": kAliasedName, "type_argument_list": kTypeArguments, "implicit_type": kVar,
	"predefined_type": kPredefined, "array_type": kArrayType, "nullable_type": kNullableType, "ref_type": kWrappedType,
	"scoped_type": kWrappedType, "pointer_type": kWrappedType, "tuple_type": kTupleType, "tuple_element": kTupleElement,
	"block": kBlock, "switch_body": kBlock, "for_statement": kScope, "while_statement": kScope, "using_statement": kScope,
	"fixed_statement": kScope, "catch_clause": kScope, "foreach_statement": kForEach, "catch_declaration": kCatch,
	"switch_statement": kSwitch, "switch_section": kSwitchSection, "switch_expression": kSwitchExpression,
	"switch_expression_arm": kSwitchArm, "expression_statement": kExpressionStatement, "return_statement": kReturn,
	"yield_statement": kYield, "goto_statement": kGoto, "labeled_statement": kLabeled, "declaration_expression": kDeclaration,
	"declaration_pattern": kDeclaration, "tuple_pattern": kDesignations, "parenthesized_variable_designation": kDesignations,
	"discard": kDiscard, "var_pattern": kVarPattern, "recursive_pattern": kRecursivePattern, "constant_pattern": kConstantPattern,
	"positional_pattern_clause": kPositionalClause, "property_pattern_clause": kPropertyClause, "subpattern": kSubpattern,
	"is_expression": kIs, "is_pattern_expression": kIs, "as_expression": kAs, "member_access_expression": kMember,
	"element_access_expression": kElement, "element_binding_expression": kBrackets, "bracketed_argument_list": kBrackets,
	"invocation_expression": kCall, "argument_list": kArguments, "attribute_argument_list": kArguments, "argument": kArgument,
	"attribute_argument": kArgument, "object_creation_expression": kNew, "implicit_object_creation_expression": kImplicitNew,
	"array_creation_expression": kNewArray, "stackalloc_expression": kNewArray, "implicit_array_creation_expression": kImplicitArray,
	"anonymous_object_creation_expression": kAnonymousObject, "initializer_expression": kInitializer, "with_expression": kWith,
	"with_initializer": kWithEntry, "lambda_expression": kLambda, "anonymous_method_expression": kLambda, "cast_expression": kCast,
	"parenthesized_expression": kParenthesized, "checked_expression": kParenthesized, "ref_expression": kParenthesized,
	"conditional_expression": kTernary, "assignment_expression": kAssignment, "binary_expression": kBinary,
	"prefix_unary_expression": kUnary, "postfix_unary_expression": kUnary, "await_expression": kAwait,
	"typeof_expression": kTypeof, "default_expression": kDefault, "tuple_expression": kTuple, "range_expression": kRange,
	"query_expression": kQuery, "from_clause": kFrom, "join_clause": kJoin, "join_into_clause": kJoinInto, "let_clause": kLet,
	"select_clause": kSelect, "group_clause": kGroup, "'this'": kThis, "'base'": kBase, "string_literal": kString,
	"verbatim_string_literal": kString, "raw_string_literal": kString, "interpolated_string_expression": kInterpolated,
	"interpolation": kInterpolation, "string_content": kStringContent, "null_literal": kLiteral, "boolean_literal": kLiteral,
	"character_literal": kLiteral, "integer_literal": kLiteral, "real_literal": kLiteral,
}

var fields = map[string]syntax.Field{
	"alternative": fAlternative, "body": fBody, "condition": fCondition, "consequence": fConsequence,
	"expression": fExpression, "function": fFunction, "left": fLeft, "name": fName, "qualifier": fQualifier,
	"right": fRight, "type": fType, "returns": fType, "value": fValue,
}
